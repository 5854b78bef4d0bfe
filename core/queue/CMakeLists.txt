find_path(ENQLAB_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

enqlab_library(enqlab_queue)
target_link_libraries(enqlab_queue PUBLIC enqlab_model)
# Or position-independent code would not inline the small functions that run for every launch.
target_compile_options(enqlab_queue PRIVATE -fno-semantic-interposition)

# toml++ is used header-only: the runner links this library, and must not pull in a shared libstdc++.
target_include_directories(enqlab_queue SYSTEM PRIVATE ${ENQLAB_TOML_INCLUDE_DIR})
set_source_files_properties(profile_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
