find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
# Not STATIC: the linker would drop the tabs, which register themselves and which no other file names.
add_library(trainwatch_widgets OBJECT ${sources})
target_include_directories(trainwatch_widgets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(trainwatch_widgets PUBLIC trainwatch_engine Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
target_compile_definitions(trainwatch_widgets PRIVATE QT_NO_CAST_FROM_ASCII)
target_precompile_headers(trainwatch_widgets PRIVATE
    <QApplication> <QBoxLayout> <QDateTime> <QLabel> <QPainter> <QToolButton> <QtGui/qevent.h> <algorithm>)

# Widgets use values, the pure analysis of values, and the engine's interface.
restrict_includes(trainwatch_widgets compare devices formulas jobs log media plots run settings shell theme base model analysis engine/engine
    engine/checkpoint_commands engine/demo/demo_job engine/history/history_store engine/log_document engine/named_job engine/notices
    engine/report engine/settings_file engine/stored_charts engine/tensorboard engine/watching/watcher_launch)
