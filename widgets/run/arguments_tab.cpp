#include "analysis/key_arguments.h"
#include "base/encoding.h"
#include "base/format.h"
#include "compare/difference_panel.h"
#include "run/tab.h"
#include "theme/box_layout.h"

#include <QAction>
#include <QHeaderView>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QStandardItemModel>
#include <QTreeView>

namespace tw {
namespace {

enum ArgumentColumn : quint8 { NameColumn, ValueColumn, OriginColumn, ArgumentColumnCount };
/// The whole text of a cell; Qt::DisplayRole gives one line of it.
constexpr int kFullTextRole = Qt::UserRole;
/// True for the group of the settings that the user did not set.
constexpr int kIsRestRole = Qt::UserRole + 1;
/// What Ctrl+C copies of a row.
constexpr int kCopiedTextRole = Qt::UserRole + 2;

/// A cell that is not `isSearched` matches no search.
QStandardItem* makeArgumentCell(const QString& text, const QFont& font, bool isSearched) {
    constexpr qsizetype kLongestCell = 400;
    auto* item = new QStandardItem(withoutControls(text.left(kLongestCell)));
    item->setFont(font);
    item->setData(isSearched ? text : QString(), kFullTextRole);
    item->setToolTip(plainToolTip(text));
    item->setEditable(false);
    return item;
}

/// The run's settings in three groups: the key ones, those that the user set, and the rest, which start folded. They
/// can be searched and copied. In a comparison, the settings that differ.
class ArgumentsTab final : public Tab {
    Q_DECLARE_TR_FUNCTIONS(ArgumentsTab)

public:
    explicit ArgumentsTab(const TabContext& context);

    [[nodiscard]] QList<QWidget*> controls() const override {
        return runs().isComparison() ? QList<QWidget*>{m_filter} : QList<QWidget*>{m_previous, m_filter};
    }

protected:
    void retranslate() override;
    void refresh() override;

private:
    void showRows();
    /// A search opens all groups.
    void openGroups();
    void copySelection() const;

    QList<Argument> m_rows; ///< With values as text, which compares equal for NaN too.
    QList<KeyArgument> m_keyRows;
    bool m_isRestOpen = false;
    QStandardItemModel* m_model = new QStandardItemModel(0, ArgumentColumnCount, this);
    QSortFilterProxyModel* m_matching = new QSortFilterProxyModel(this);
    QTreeView* m_table = named("argumentsTable", new QTreeView);
    QLabel* m_empty = makePlaceholder();
    QAction* m_copy = new QAction(this);
    DifferencePanel* m_differences = new DifferencePanel;
    QToolButton* m_previous = named("comparePrevious", makeLink());
    QLineEdit* m_filter = makeFilter(u"argumentFilter"_s);
};

ArgumentsTab::ArgumentsTab(const TabContext& context) {
    m_matching->setSourceModel(m_model);
    m_matching->setFilterKeyColumn(-1);
    m_matching->setRecursiveFilteringEnabled(true);
    m_matching->setFilterRole(kFullTextRole);
    m_matching->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_table->setModel(m_matching);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setUniformRowHeights(true);
    m_table->setExpandsOnDoubleClick(false);
    m_table->setHeaderHidden(true);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(ValueColumn, QHeaderView::Stretch);
    m_table->header()->resizeSection(NameColumn, 40 * fontMetrics().horizontalAdvance(u'0'));
    m_table->header()->resizeSection(OriginColumn, 34 * fontMetrics().horizontalAdvance(u'0'));
    m_copy->setShortcut(QKeySequence::Copy);
    m_copy->setShortcutContext(Qt::WidgetShortcut);
    m_table->addAction(m_copy);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_matching->setFilterFixedString(text.trimmed());
        openGroups();
        refresh();
    });
    connect(m_table, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        if (const QModelIndex group = index.siblingAtColumn(NameColumn); !index.parent().isValid())
            m_table->setExpanded(group, !m_table->isExpanded(group));
    });
    for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed}) {
        connect(m_table, signal, this, [this](const QModelIndex& group) {
            if (group.data(kIsRestRole).toBool() && m_filter->text().trimmed().isEmpty() && m_model->rowCount() > 1)
                m_isRestOpen = m_table->isExpanded(group);
        });
    }
    connect(m_copy, &QAction::triggered, this, &ArgumentsTab::copySelection);
    m_previous->setParent(this);
    m_previous->hide();
    connect(m_previous, &QToolButton::clicked, context.comparePrevious, &QAction::trigger);
    installLayout(this, {}, makeColumn(kUsualSpacing, {m_table, m_empty, m_differences}));
    retranslate();
}

void ArgumentsTab::showRows() {
    QList<QList<QStandardItem*>> groupRows;
    const auto addRow = [&](const QString& name, const QString& value, const QString& source, bool isKey) {
        // The key settings are in the other groups too, where a search finds them.
        const QList row{makeArgumentCell(name, isKey ? uiFont(TextSize::Normal) : fixedFont(), !isKey),
                        makeArgumentCell(value, fixedFont(), !isKey),
                        makeArgumentCell(source, uiFont(TextSize::Small), !isKey)};
        row[NameColumn]->setData(QString(name + u'=' + value), kCopiedTextRole);
        row[OriginColumn]->setForeground(Theme::current().mutedText);
        groupRows += row;
    };
    const auto closeGroup = [&](const QString& title, bool isRest) {
        if (groupRows.isEmpty())
            return;
        QStandardItem* group = makeArgumentCell(title, uiFont(TextSize::Normal, true), false);
        group->setToolTip({});
        group->setSelectable(false);
        group->setData(isRest, kIsRestRole);
        for (const QList<QStandardItem*>& row : std::exchange(groupRows, {}))
            group->appendRow(row);
        m_model->appendRow(group);
    };
    m_model->setRowCount(0);
    for (const KeyArgument& row : std::as_const(m_keyRows))
        addRow(row.label, row.value, row.source, true);
    closeGroup(tr("Key settings"), false);
    for (const Argument& row : std::as_const(m_rows)) {
        if (row.origin != Argument::Stored)
            addRow(row.name, row.value.toString(),
                   row.origin == Argument::CommandLine ? tr("Command line") : tr("Environment"), false);
    }
    closeGroup(tr("What you set (%1)").arg(formatCount(groupRows.size())), false);
    for (const Argument& row : std::as_const(m_rows)) {
        if (row.origin == Argument::Stored)
            addRow(row.name, row.value.toString(), {}, false);
    }
    closeGroup(tr("Saved with the run (%1)").arg(formatCount(groupRows.size())), true);
    openGroups();
}

void ArgumentsTab::openGroups() {
    const bool opensAll = m_isRestOpen || !m_filter->text().trimmed().isEmpty() || m_model->rowCount() == 1;
    for (int row = 0; row < m_matching->rowCount(); ++row) {
        const QModelIndex group = m_matching->index(row, NameColumn);
        m_table->setFirstColumnSpanned(row, {}, true);
        m_table->setExpanded(group, opensAll || !group.data(kIsRestRole).toBool());
    }
}

void ArgumentsTab::refresh() {
    const bool isComparison = runs().isComparison();
    QList<Argument> rows = run() ? run()->arguments : m_rows;
    for (Argument& row : rows)
        row.value = row.valueText();
    const QList<KeyArgument> keyRows = run() ? keyArgumentsOf(*run()) : m_keyRows;
    if (rows != m_rows || keyRows != m_keyRows) { // Otherwise the selection and the scroll position are kept.
        m_rows = rows;
        m_keyRows = keyRows;
        showRows();
    }

    m_differences->setMembers(isComparison ? runs().members() : QList<Member>(), m_filter->text());
    m_differences->setVisible(isComparison);
    m_table->setVisible(!isComparison && m_matching->rowCount() > 0);
    m_empty->setVisible(!isComparison && m_matching->rowCount() == 0);
    m_empty->setText(m_model->rowCount() > 0
                         ? tr("No argument matches. Try a shorter search.")
                         : tr("This run has saved no arguments. They appear here once its trainer writes args.json."));
}

void ArgumentsTab::copySelection() const {
    QModelIndexList rows = m_table->selectionModel()->selectedRows();
    std::ranges::sort(rows, {}, [](const QModelIndex& row) { return std::pair(row.parent().row(), row.row()); });
    QStringList lines;
    for (const QModelIndex& name : rows)
        lines += name.data(kCopiedTextRole).toString();
    copyToClipboard(lines.join(u'\n'));
}

void ArgumentsTab::retranslate() {
    m_copy->setText(tr("Copy"));
    m_table->setAccessibleName(tr("Arguments"));
    m_filter->setPlaceholderText(tr("Search arguments"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_previous->setText(tr("What changed?"));
    m_previous->setToolTip(tr("Shows the settings that differ from those of the previous run."));
    showRows();
    refresh();
}

const bool registeredArgumentsTab = registerTab({.position = 30,
                                                 .name = "arguments",
                                                 .title = QT_TRANSLATE_NOOP("Tabs", "Arguments"),
                                                 .make = makeTab<ArgumentsTab>,
                                                 .showsComparisons = true});

} // namespace
} // namespace tw
