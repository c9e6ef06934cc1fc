#include "theme/box_layout.h"

#include <QWidget>

namespace tw {
namespace {

QBoxLayout* fillBox(QBoxLayout* box, int spacing, std::initializer_list<BoxItem> items) {
    box->setSpacing(spacing);
    for (const BoxItem& item : items) {
        if (item.widget)
            box->addWidget(item.widget, item.stretch, item.alignment);
        else if (item.layout)
            box->addLayout(item.layout);
        else if (item.pixels > 0)
            box->addSpacing(item.pixels);
        else
            box->addStretch(item.stretch);
    }
    return box;
}

} // namespace

BoxItem stretchItem(int factor) { return {nullptr, factor}; }

BoxItem spacingItem(int pixels) {
    BoxItem item;
    item.pixels = pixels;
    return item;
}

QBoxLayout* makeRow(int spacing, std::initializer_list<BoxItem> items) {
    return fillBox(new QHBoxLayout, spacing, items);
}

QBoxLayout* makeColumn(int spacing, std::initializer_list<BoxItem> items) {
    return fillBox(new QVBoxLayout, spacing, items);
}

QWidget* installLayout(QWidget* widget, const QMargins& margins, QLayout* layout) {
    layout->setContentsMargins(margins);
    widget->setLayout(layout);
    return widget;
}

QScrollArea* makeScrollArea(const QMargins& margins, QLayout* column) {
    auto* area = new QScrollArea;
    area->setWidget(installLayout(new QWidget, margins, column));
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

} // namespace tw
