# Models are a target of their own, so that the build keeps them free of widgets.
add_subdirectory(models)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/ui/models/[^/]*$|/highlighting_[a-z]*\\.cpp$")
add_library(enqlab_ui STATIC ${sources})
set_target_properties(enqlab_ui PROPERTIES AUTOMOC ON UNITY_BUILD_BATCH_SIZE 12)
target_link_libraries(enqlab_ui PUBLIC enqlab_ui_models Qt6::Widgets PRIVATE Qt6::Charts)

find_package(KF6SyntaxHighlighting QUIET)
if(KF6SyntaxHighlighting_FOUND)
    message(STATUS "Highlighting: KSyntaxHighlighting")
    target_sources(enqlab_ui PRIVATE editor/highlighting_kde.cpp)
    target_link_libraries(enqlab_ui PRIVATE KF6::SyntaxHighlighting)
else()
    message(STATUS "Highlighting: built in")
    target_sources(enqlab_ui PRIVATE editor/highlighting_builtin.cpp)
endif()
