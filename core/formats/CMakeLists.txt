find_package(nlohmann_json 3.11 REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)
find_package(PNG REQUIRED)

enqlab_library(enqlab_formats)
target_link_libraries(enqlab_formats
    PUBLIC enqlab_model enqlab_queue
    PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PNG::PNG)
