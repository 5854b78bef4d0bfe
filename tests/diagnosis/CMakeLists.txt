find_package(OpenCL REQUIRED)

foreach(name test_profiles test_decoder test_unwrap test_findings)
    enqlab_test(${name} enqlab_diagnosis)
endforeach()
target_compile_definitions(test_decoder PRIVATE OPENCL_INCLUDE_DIR="${OpenCL_INCLUDE_DIR}")
