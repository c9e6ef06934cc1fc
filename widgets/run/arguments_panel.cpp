#include "run/arguments_panel.h"

#include "base/literals.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QHeaderView>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace tw {

ArgumentsPanel::ArgumentsPanel(QWidget* parent)
    : Translated(parent), m_model(new ArgumentsModel(this)), m_matching(new QSortFilterProxyModel(this)),
      m_table(new QTreeView), m_copy(new QAction(this)) {
    m_matching->setSourceModel(m_model);
    m_matching->setFilterKeyColumn(-1);
    m_matching->setFilterRole(ArgumentsModel::kFullTextRole);
    m_matching->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_table->setObjectName(u"argumentsTable"_s);
    m_table->setModel(m_matching);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setAlternatingRowColors(true);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(ArgumentsModel::Value, QHeaderView::Stretch);
    m_table->header()->resizeSection(ArgumentsModel::Name, 40 * fontMetrics().horizontalAdvance(u'0'));
    m_table->header()->resizeSection(ArgumentsModel::Origin, 20 * fontMetrics().horizontalAdvance(u'0'));
    m_copy->setShortcut(QKeySequence::Copy);
    m_copy->setShortcutContext(Qt::WidgetShortcut);
    m_table->addAction(m_copy);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(m_copy, &QAction::triggered, this, &ArgumentsPanel::copySelection);
    m_empty->setAlignment(Qt::AlignCenter);
    m_empty->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_table);
    layout->addWidget(m_empty);
    retranslate();
}

void ArgumentsPanel::setArguments(const QList<Argument>& arguments) {
    m_model->setArguments(arguments);
    showTableOrReason();
}

void ArgumentsPanel::setFilter(const QString& text) {
    m_matching->setFilterFixedString(text.trimmed());
    showTableOrReason();
}

void ArgumentsPanel::showTableOrReason() {
    m_table->setVisible(m_matching->rowCount() > 0);
    m_empty->setVisible(m_matching->rowCount() == 0);
    m_empty->setText(m_model->rowCount() > 0
                         ? tr("No argument matches. Try a shorter search.")
                         : tr("This run has saved no arguments. They appear here once its trainer writes args.json."));
}

void ArgumentsPanel::copySelection() const {
    QModelIndexList rows = m_table->selectionModel()->selectedRows();
    std::ranges::sort(rows, {}, &QModelIndex::row);
    QStringList lines;
    for (const QModelIndex& name : rows)
        lines += name.data(ArgumentsModel::kFullTextRole).toString() + u'=' +
                 name.siblingAtColumn(ArgumentsModel::Value).data(ArgumentsModel::kFullTextRole).toString();
    QApplication::clipboard()->setText(lines.join(u'\n'));
}

void ArgumentsPanel::retranslate() {
    m_copy->setText(tr("Copy"));
    m_table->setAccessibleName(tr("Arguments"));
    m_model->retranslate();
    showTableOrReason();
}

} // namespace tw
