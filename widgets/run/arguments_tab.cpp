#include "base/encoding.h"
#include "compare/difference_panel.h"
#include "run/tab.h"
#include "theme/box_layout.h"

#include <QAbstractTableModel>
#include <QAction>
#include <QHeaderView>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace tw {
namespace {

class ArgumentsModel : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(ArgumentsModel)

public:
    enum Column : quint8 { Name, Value, Origin, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Does nothing if the arguments are unchanged, so that the selection and scroll position are kept.
    void setArguments(const QList<Argument>& arguments);
    void retranslate();

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_rows.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : ColumnCount;
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    /// The whole text of a cell; Qt::DisplayRole gives one line of it.
    static constexpr int kFullTextRole = Qt::UserRole;

private:
    [[nodiscard]] QString textOf(const QModelIndex& index) const;

    QList<Argument> m_rows; ///< With values as text, which compares equal for NaN too.
};

void ArgumentsModel::setArguments(const QList<Argument>& arguments) {
    QList<Argument> rows = arguments;
    for (Argument& row : rows)
        row.value = row.valueText();
    if (rows == m_rows)
        return;
    beginResetModel();
    m_rows = rows;
    endResetModel();
}

void ArgumentsModel::retranslate() {
    emit headerDataChanged(Qt::Horizontal, 0, ColumnCount - 1);
    if (!m_rows.isEmpty())
        emit dataChanged(index(0, Origin), index(rowCount() - 1, Origin));
}

QString ArgumentsModel::textOf(const QModelIndex& index) const {
    const Argument& row = m_rows[index.row()];
    if (index.column() != Origin)
        return index.column() == Name ? row.name : row.value.toString();
    return row.origin == Argument::CommandLine   ? tr("Command line")
           : row.origin == Argument::Environment ? tr("Environment")
                                                 : tr("Saved with the run");
}

QVariant ArgumentsModel::data(const QModelIndex& index, int role) const {
    constexpr qsizetype kLongestCell = 400;
    if (!index.isValid())
        return {};
    switch (role) {
    case Qt::DisplayRole:
        return withoutControls(textOf(index).left(kLongestCell));
    case kFullTextRole:
        return textOf(index);
    case Qt::ToolTipRole:
        return plainToolTip(textOf(index));
    case Qt::ForegroundRole:
        return index.column() == Origin ? QVariant(Theme::current().mutedText) : QVariant();
    case Qt::FontRole: {
        QFont font = index.column() == Origin ? uiFont(TextSize::Small) : fixedFont();
        font.setBold(index.column() == Name && m_rows[index.row()].origin != Argument::Stored);
        return font;
    }
    default:
        return {};
    }
}

QVariant ArgumentsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return section == Name ? tr("Name") : section == Value ? tr("Value") : tr("Source");
}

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
    void copySelection() const;

    ArgumentsModel* m_model = new ArgumentsModel(this);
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
    m_matching->setFilterRole(ArgumentsModel::kFullTextRole);
    m_matching->setFilterCaseSensitivity(Qt::CaseInsensitive);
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

void ArgumentsTab::refresh() {
    const bool isComparison = runs().isComparison();
    if (run())
        m_model->setArguments(run()->arguments);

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
        lines += name.data(ArgumentsModel::kFullTextRole).toString() + u'=' +
                 name.siblingAtColumn(ArgumentsModel::Value).data(ArgumentsModel::kFullTextRole).toString();
    copyToClipboard(lines.join(u'\n'));
}

void ArgumentsTab::retranslate() {
    m_copy->setText(tr("Copy"));
    m_table->setAccessibleName(tr("Arguments"));
    m_filter->setPlaceholderText(tr("Search arguments"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_previous->setText(tr("What changed?"));
    m_previous->setToolTip(tr("Shows the settings that differ from those of the previous run."));
    m_model->retranslate();
    refresh();
}

const bool registeredArgumentsTab = registerTab({.position = 30,
                                                 .name = "arguments",
                                                 .title = QT_TRANSLATE_NOOP("Tabs", "Arguments"),
                                                 .menuText = QT_TRANSLATE_NOOP("Tabs", "&Arguments"),
                                                 .make = makeTab<ArgumentsTab>,
                                                 .showsComparisons = true});

} // namespace
} // namespace tw
