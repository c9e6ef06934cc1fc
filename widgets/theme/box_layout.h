#pragma once

#include <QBoxLayout>
#include <QScrollArea>

// Rows and columns that are written as lists: `makeRow(8, {label, {field, 1}, stretchItem(), button})`.
namespace tw {

/// A widget or a layout with its stretch factor, or empty space.
struct BoxItem {
    BoxItem() = default;
    BoxItem(QWidget* content, int factor = 0, Qt::Alignment place = {})
        : widget(content), stretch(factor), alignment(place) {}
    BoxItem(QLayout* content) : layout(content) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 0;
    int pixels = 0;
    Qt::Alignment alignment;
};

[[nodiscard]] BoxItem stretchItem(int factor = 0);
[[nodiscard]] BoxItem spacingItem(int pixels);

/// The spacing of the enclosing layout, or else of the style.
constexpr int kUsualSpacing = -1;

[[nodiscard]] QBoxLayout* makeRow(int spacing, std::initializer_list<BoxItem> items);
[[nodiscard]] QBoxLayout* makeColumn(int spacing, std::initializer_list<BoxItem> items);
/// Returns the widget.
QWidget* installLayout(QWidget* widget, const QMargins& margins, QLayout* layout);

/// Scrolls a column that is too tall.
[[nodiscard]] QScrollArea* makeScrollArea(const QMargins& margins, QLayout* column);

} // namespace tw
