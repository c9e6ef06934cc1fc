#pragma once

#include "run/arguments_model.h"
#include "theme/controls.h"

class QSortFilterProxyModel;
class QTreeView;

namespace tw {

/// The run's settings as a table that can be searched and copied from.
class ArgumentsPanel final : public Translated<> {
    Q_OBJECT
public:
    explicit ArgumentsPanel(QWidget* parent = nullptr);

    void setArguments(const QList<Argument>& arguments);
    void setFilter(const QString& text);

protected:
    void retranslate() override;

private:
    void showTableOrReason();
    void copySelection() const;

    ArgumentsModel* m_model;
    QSortFilterProxyModel* m_matching;
    QTreeView* m_table;
    QLabel* m_empty = makeLabel(Tone::Muted);
    QAction* m_copy;
};

} // namespace tw
