file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
# Not STATIC: the linker would drop the tabs, which register themselves and which no other file names.
add_library(trainwatch_widgets OBJECT ${sources})
target_include_directories(trainwatch_widgets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(trainwatch_widgets PUBLIC trainwatch_engine Qt6::Widgets PRIVATE Qt6::Charts Qt6::DBus Qt6::Svg)
target_compile_definitions(trainwatch_widgets PRIVATE QT_NO_CAST_FROM_ASCII)
target_precompile_headers(trainwatch_widgets PRIVATE
    <QApplication> <QBoxLayout> <QDateTime> <QLabel> <QPainter> <QToolButton> <QtGui/qevent.h> <algorithm>)

# Widgets use values, analysis and the engine's interface. Any other header of core has to be named here.
restrict_includes(trainwatch_widgets compare jobs log plots run settings shell theme base model analysis engine/engine
    engine/demo/demo_job engine/guard engine/log_document engine/named_job engine/notices engine/tensorboard
    formats/console/log_query formats/console/line_marks runs/checkpoint_commands runs/report
    hosts/clusters/host_pool hosts/clusters/ray_api hosts/devices/machine_sample hosts/host hosts/local/stored_file
    hosts/remote/ssh_config trainers/trainer)
