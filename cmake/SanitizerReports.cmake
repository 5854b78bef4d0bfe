# Prints the reports that sanitizers have left in the current folder, and fails if there are any.
file(GLOB reports sanitizer-reports/*)
if(reports)
    execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${reports})
    message(FATAL_ERROR "Sanitizers left these reports: ${reports}")
endif()
