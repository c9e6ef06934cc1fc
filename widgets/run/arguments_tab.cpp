#include "base/literals.h"
#include "compare/difference_panel.h"
#include "run/arguments_model.h"
#include "run/tab.h"
#include "theme/box_layout.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QCoreApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace tw {
namespace {

/// The run's settings as a table that can be searched and copied from. In a comparison, the settings that differ.
class ArgumentsTab final : public Tab {
    Q_DECLARE_TR_FUNCTIONS(ArgumentsTab)

public:
    explicit ArgumentsTab(const TabContext& context);

    [[nodiscard]] QList<QWidget*> controls() const override;

protected:
    void retranslate() override;
    void refresh() override;

private:
    void copySelection() const;

    ArgumentsModel* m_model;
    QSortFilterProxyModel* m_matching;
    QTreeView* m_table = named("argumentsTable", new QTreeView);
    QLabel* m_empty = makePlaceholder();
    QAction* m_copy;
    DifferencePanel* m_differences = new DifferencePanel;
    QToolButton* m_previous = named("comparePrevious", makeLink());
    QLineEdit* m_filter = makeFilter(u"argumentFilter"_s);
};

ArgumentsTab::ArgumentsTab(const TabContext& context)
    : m_model(new ArgumentsModel(this)), m_matching(new QSortFilterProxyModel(this)), m_copy(new QAction(this)) {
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

QList<QWidget*> ArgumentsTab::controls() const {
    return runs().isComparison() ? QList<QWidget*>{m_filter} : QList<QWidget*>{m_previous, m_filter};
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
    QApplication::clipboard()->setText(lines.join(u'\n'));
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
