cmake_minimum_required(VERSION 3.25)
project(CountLaunches LANGUAGES CXX)

find_package(EnqueueLab 0.1 REQUIRED)

add_executable(count-launches main.cpp)
target_link_libraries(count-launches PRIVATE EnqueueLab::session)
