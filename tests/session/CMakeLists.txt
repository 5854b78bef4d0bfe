add_library(fake_driver MODULE fake_driver.cpp)
add_library(losing_driver MODULE losing_driver.cpp)

enqlab_test(test_driver_registry enqlab_session)
enqlab_test(test_sweep enqlab_session)
enqlab_test(test_time_comparison enqlab_session)
foreach(name test_session test_faults test_recording test_checks)
    enqlab_test(${name} enqlab_session)
    add_dependencies(${name} enqlab-lower enqlab-runner)
endforeach()
target_compile_definitions(test_faults PRIVATE ENQLAB_FAKE_DRIVER="$<TARGET_FILE:fake_driver>")
add_dependencies(test_faults fake_driver)

enqlab_test(test_self_test enqlab_session enqlab_cli_driver)
target_compile_definitions(test_self_test PRIVATE
    ENQLAB_FAKE_DRIVER="$<TARGET_FILE:fake_driver>" ENQLAB_LOSING_DRIVER="$<TARGET_FILE:losing_driver>")
add_dependencies(test_self_test fake_driver losing_driver)
