enqlab_program(enqlab-lower ${ENQLAB_HELPER_DIR} lower_main.cpp)
target_link_libraries(enqlab-lower PRIVATE enqlab_lowering)
