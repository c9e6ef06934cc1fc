#include "base/encoding.h"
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

/// The run's settings as a table that can be searched and copied from. In a comparison, the settings that differ.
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
    void copySelection() const;

    QList<Argument> m_rows; ///< With values as text, which compares equal for NaN too.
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
    m_matching->setFilterRole(kFullTextRole);
    m_matching->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_table->setModel(m_matching);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setAlternatingRowColors(true);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(ValueColumn, QHeaderView::Stretch);
    m_table->header()->resizeSection(NameColumn, 40 * fontMetrics().horizontalAdvance(u'0'));
    m_table->header()->resizeSection(OriginColumn, 20 * fontMetrics().horizontalAdvance(u'0'));
    m_copy->setShortcut(QKeySequence::Copy);
    m_copy->setShortcutContext(Qt::WidgetShortcut);
    m_table->addAction(m_copy);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_matching->setFilterFixedString(text.trimmed());
        refresh();
    });
    connect(m_copy, &QAction::triggered, this, &ArgumentsTab::copySelection);
    m_previous->setParent(this);
    m_previous->hide();
    connect(m_previous, &QToolButton::clicked, context.comparePrevious, &QAction::trigger);
    installLayout(this, {}, makeColumn(kUsualSpacing, {m_table, m_empty, m_differences}));
    retranslate();
}

void ArgumentsTab::showRows() {
    constexpr qsizetype kLongestCell = 400;
    const auto cell = [](const QString& text, QFont font, bool isBold) {
        auto* item = new QStandardItem(withoutControls(text.left(kLongestCell)));
        font.setBold(isBold);
        item->setFont(font);
        item->setData(text, kFullTextRole);
        item->setToolTip(plainToolTip(text));
        item->setEditable(false);
        return item;
    };
    m_model->setRowCount(0);
    for (const Argument& row : std::as_const(m_rows)) {
        const QString source = row.origin == Argument::CommandLine   ? tr("Command line")
                               : row.origin == Argument::Environment ? tr("Environment")
                                                                     : tr("Saved with the run");
        QStandardItem* origin = cell(source, uiFont(TextSize::Small), false);
        origin->setForeground(Theme::current().mutedText);
        m_model->appendRow({cell(row.name, fixedFont(), row.origin != Argument::Stored),
                            cell(row.value.toString(), fixedFont(), false), origin});
    }
}

void ArgumentsTab::refresh() {
    const bool isComparison = runs().isComparison();
    QList<Argument> rows = run() ? run()->arguments : m_rows;
    for (Argument& row : rows)
        row.value = row.valueText();
    if (std::exchange(m_rows, rows) != rows) // Otherwise the selection and the scroll position are kept.
        showRows();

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
    std::ranges::sort(rows, {}, &QModelIndex::row);
    QStringList lines;
    for (const QModelIndex& name : rows)
        lines += name.data(kFullTextRole).toString() + u'=' +
                 name.siblingAtColumn(ValueColumn).data(kFullTextRole).toString();
    copyToClipboard(lines.join(u'\n'));
}

void ArgumentsTab::retranslate() {
    m_copy->setText(tr("Copy"));
    m_table->setAccessibleName(tr("Arguments"));
    m_filter->setPlaceholderText(tr("Search arguments"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_previous->setText(tr("What changed?"));
    m_previous->setToolTip(tr("Shows the settings that differ from those of the previous run."));
    m_model->setHorizontalHeaderLabels({tr("Name"), tr("Value"), tr("Source")});
    showRows();
    refresh();
}

const bool registeredArgumentsTab = registerTab({.position = 30,
                                                 .name = "arguments",
                                                 .title = QT_TRANSLATE_NOOP("Tabs", "&Arguments"),
                                                 .make = makeTab<ArgumentsTab>,
                                                 .showsComparisons = true});

} // namespace
} // namespace tw
