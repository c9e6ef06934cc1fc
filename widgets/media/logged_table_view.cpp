#include "media/logged_table_view.h"

#include "base/format.h"
#include "base/secrets.h"
#include "theme/box_layout.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QResizeEvent>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace tw {
namespace {

/// Shows the end of a prompt that is too long for its cell.
class PromptEndDelegate final : public QStyledItemDelegate {
public:
    explicit PromptEndDelegate(LoggedTableModel* model) : QStyledItemDelegate(model), m_model(model) {}

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (m_model->kindOf(index.column()) == LoggedTableModel::Prompts)
            option->textElideMode = Qt::ElideLeft;
    }

private:
    const LoggedTableModel* m_model;
};

void showWhole(QPlainTextEdit* pane, const QString& logged) {
    constexpr qsizetype kLongest = 200'000; // In characters.
    const QString masked = maskSecrets(logged);
    const QString text = masked.size() > kLongest ? QString(masked.left(kLongest) + u'…') : masked;
    if (pane->property("shown") != text) { // Setting the same text would reset the scroll position.
        pane->setProperty("shown", text);
        pane->setPlainText(text);
    }
}

} // namespace

LoggedTableView::LoggedTableView(const QLineEdit* search) {
    m_view->setModel(m_filter);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setRootIsDecorated(false);
    m_view->setUniformRowHeights(true);
    m_view->setAlternatingRowColors(true);
    m_view->setItemDelegate(new PromptEndDelegate(m_model));
    m_view->setSortingEnabled(true);
    m_view->header()->setSectionsMovable(false);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setResizeContentsPrecision(50);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (const Pane& pane : m_panes) {
        pane.text->setObjectName(&pane == m_panes.data() ? u"firstText"_s : u"secondText"_s);
        pane.text->setFrameShape(QFrame::NoFrame);
        pane.text->setReadOnly(true);
        pane.text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
        pane.text->setFont(fixedFont());
        pane.text->document()->setDocumentMargin(0);
        pane.text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    }
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(8);
    grid->setHorizontalSpacing(16);
    grid->addWidget(m_view, 0, 0, 1, 2);
    grid->addWidget(m_panes[0].caption, 1, 0);
    grid->addLayout(makeRow(8, {m_panes[1].caption, stretchItem(1), m_count}), 1, 1);
    grid->addWidget(m_panes[0].text, 2, 0);
    grid->addWidget(m_panes[1].text, 2, 1);
    grid->setRowStretch(0, 2);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    installLayout(this, {}, grid);

    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, &LoggedTableView::showChosen);
    connect(search, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_filter->setSearchedText(text);
        retranslate();
    });
    retranslate();
}

void LoggedTableView::setTable(const LoggedTable& table) {
    const QModelIndex chosen = table.columns == m_fittedColumns ? m_view->currentIndex() : QModelIndex();
    const std::pair place(chosen.row(), chosen.column());
    m_model->setTable(table);
    adoptColumns();
    m_view->setCurrentIndex(m_filter->index(place.first, place.second));
    retranslate();
}

void LoggedTableView::followTable(const LoggedTable& table) {
    m_model->followTable(table);
    adoptColumns();
    retranslate();
}

void LoggedTableView::adoptColumns() {
    const QStringList& columns = m_model->table().columns;
    if (std::exchange(m_fittedColumns, columns) == columns)
        return;
    m_view->sortByColumn(int(columns.indexOf("step"_L1)), Qt::DescendingOrder);
    fitColumns();
}

void LoggedTableView::fitColumns() {
    QHeaderView* header = m_view->header();
    const int digit = fontMetrics().horizontalAdvance(u'0');
    QList<int> prose;
    QList<int> others;
    for (int column = 0; column < m_model->columnCount(); ++column)
        (m_model->kindOf(column) >= LoggedTableModel::Prose ? prose : others) += column;
    static_cast<QGridLayout*>(layout())->setRowStretch(2, prose.isEmpty() ? 0 : 1);
    int room = width() - m_view->verticalScrollBar()->sizeHint().width();
    for (const int column : std::as_const(others)) {
        m_view->resizeColumnToContents(column);
        header->resizeSection(column, qMin(header->sectionSize(column), 32 * digit));
        room -= header->sectionSize(column);
    }
    // Prose shares what the other columns leave. Where that is too little, the table scrolls.
    for (const int column : std::as_const(prose))
        header->resizeSection(column, qMax(room / int(prose.size()), 14 * digit));
}

void LoggedTableView::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

void LoggedTableView::showChosen() {
    const QModelIndex chosen = m_filter->mapToSource(m_view->currentIndex());
    QList<int> columns;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        if (m_model->kindOf(column) >= LoggedTableModel::Prose)
            columns += column;
    }
    if (columns.indexOf(chosen.column()) > 1)
        columns[1] = chosen.column();
    for (qsizetype index = 0; const Pane& pane : m_panes) {
        const int column = columns.value(index++, -1);
        const QString name =
            column < 0 ? QString() : m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        pane.caption->setText(name);
        pane.text->setAccessibleName(tr("%1 of the chosen row").arg(name));
        pane.text->setVisible(column >= 0);
        showWhole(pane.text,
                  chosen.isValid() && column >= 0 ? m_model->cellAt(chosen.row(), column).toString() : QString());
    }
}

void LoggedTableView::retranslate() {
    m_model->retranslate();
    m_view->setAccessibleName(tr("Table"));
    m_count->setText(
        tr("Rows shown: %1 of %2").arg(formatCount(m_filter->rowCount()), formatCount(m_model->rowCount())));
    if (!m_view->currentIndex().isValid())
        m_view->setCurrentIndex(m_filter->index(0, 0));
    showChosen();
}

} // namespace tw
