cmake_minimum_required(VERSION 3.25)
project(ReleasedPrograms LANGUAGES CXX)

find_package(EnqueueLab 0.1 REQUIRED)

enable_testing()
foreach(part queue formats diagnosis)
    add_executable(${part} ${part}.cpp)
    target_link_libraries(${part} PRIVATE EnqueueLab::${part})
    add_test(NAME ${part} COMMAND ${part})
endforeach()

add_executable(example example.cpp names.cpp session.cpp)
target_link_libraries(example PRIVATE EnqueueLab::session)
add_test(NAME example COMMAND example)
# Newer versions of Qt print a warning in any locale that is not UTF-8.
set_tests_properties(example PROPERTIES ENVIRONMENT LC_ALL=C.UTF-8 PASS_REGULAR_EXPRESSION "^4 launches counted to 40\n$")
