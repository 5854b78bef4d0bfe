if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=(a|t)(ddress|hread)")
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=lib${CMAKE_MATCH_1}san.so
        OUTPUT_VARIABLE sanitizer_library OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

# Host programs as a stranger would build them. They know nothing of the layer.
add_custom_target(layer_clients)
file(GLOB clients CONFIGURE_DEPENDS programs/*.c programs/*.cpp)
foreach(source ${clients})
    cmake_path(GET source STEM name)
    add_executable(client_${name} ${source})
    set_target_properties(client_${name} PROPERTIES OUTPUT_NAME ${name} UNITY_BUILD OFF)
    target_compile_options(client_${name} PRIVATE -g -O0 -Wno-pedantic -Wno-unused-parameter)
    target_link_libraries(client_${name} PRIVATE OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
    # conda-forge's compiler would give it a library path that wins over LD_LIBRARY_PATH.
    target_link_options(client_${name} PRIVATE LINKER:--enable-new-dtags)
    if(sanitizer_library)
        # The sanitizer looks for the C++ library only at the start, and needs it when a driver throws an exception.
        target_link_options(client_${name} PRIVATE LINKER:--push-state,--no-as-needed,-lstdc++,--pop-state)
        target_sources(client_${name} PRIVATE leak_checks.c)
    endif()
    add_dependencies(layer_clients client_${name})
endforeach()

# It stands for CUDA's loader.
add_library(layerless_loader SHARED layerless_loader.cpp)
set_target_properties(layerless_loader PROPERTIES OUTPUT_NAME OpenCL SOVERSION 1
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/layerless)

# What client_runs.h needs.
add_library(enqlab_client_runs INTERFACE)
target_link_libraries(enqlab_client_runs INTERFACE enqlab_cli_driver)
add_dependencies(enqlab_client_runs enqlab-layer layer_clients)
target_compile_definitions(enqlab_client_runs INTERFACE ENQLAB_CLIENT_DIR="${CMAKE_CURRENT_BINARY_DIR}"
    ENQLAB_LAYER="$<TARGET_FILE:enqlab-layer>" ENQLAB_SANITIZER_LIBRARY="${sanitizer_library}")

# pyopencl comes with the build's other packages, so the first Python on the PATH may lack it.
find_program(python python3 NO_CACHE NO_CMAKE_ENVIRONMENT_PATH NO_SYSTEM_ENVIRONMENT_PATH NO_CMAKE_SYSTEM_PATH)
if(NOT python)
    set(python /usr/bin/python3)
endif()

enqlab_test(test_layer_clients enqlab_client_runs)
target_compile_definitions(test_layer_clients PRIVATE ENQLAB_PYTHON="${python}")
enqlab_test(test_exec enqlab_client_runs enqlab_exec)
enqlab_test(test_host_sources enqlab_client_runs)
enqlab_test(test_recordings enqlab_client_runs enqlab_exec)
target_compile_definitions(test_recordings PRIVATE CL_TARGET_OPENCL_VERSION=300)
add_dependencies(test_exec layerless_loader)

# The layer keeps lowered programs in the user's cache folder.
set_property(TEST test_layer_clients test_exec test_host_sources test_recordings
    APPEND PROPERTY ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
