enqlab_program(enqlab ${ENQLAB_BIN_DIR} main.cpp)
target_link_libraries(enqlab PRIVATE enqlab_ui)
