add_library(fake_driver MODULE fake_driver.cpp)

enqlab_test(test_session enqlab_session)
enqlab_test(test_faults enqlab_session)
enqlab_test(test_sweep enqlab_session)
enqlab_test(test_recording enqlab_session)
target_compile_definitions(test_faults PRIVATE ENQLAB_FAKE_DRIVER="$<TARGET_FILE:fake_driver>")
add_dependencies(test_faults fake_driver enqlab-lower enqlab-runner)
add_dependencies(test_session enqlab-lower enqlab-runner)
