enqlab_program(enqlab-lower ${ENQLAB_HELPER_DIR} lower_main.cpp)
target_link_libraries(enqlab-lower PRIVATE enqlab_lowering)

enqlab_program(enqlab-runner ${ENQLAB_HELPER_DIR} runner/main.cpp runner/reporter.cpp)
target_link_libraries(enqlab-runner PRIVATE enqlab_engine)
# Intel's runtime does not load into a process that already has an older shared C++ library.
target_link_options(enqlab-runner PRIVATE -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL)
