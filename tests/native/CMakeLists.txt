enqlab_test(test_native enqlab_cli_driver enqlab_session)

add_test(NAME installed COMMAND ${PROJECT_SOURCE_DIR}/packaging/check-install.sh ${PROJECT_BINARY_DIR})
