#include "run/completion_table.h"

#include "base/format.h"
#include "base/secrets.h"
#include "theme/box_layout.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QStyledItemDelegate>

namespace tw {
namespace {

constexpr qsizetype kLongestCompletionShown = 200'000; ///< In characters.

/// Shows the end of a text that is too long for its cell.
class TextEndDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->textElideMode = Qt::ElideLeft;
    }
};

void showWhole(QPlainTextEdit* pane, const QString& logged) {
    const QString masked = maskSecrets(logged);
    const QString text =
        masked.size() > kLongestCompletionShown ? QString(masked.left(kLongestCompletionShown) + u'…') : masked;
    if (pane->property("shown") != text) { // Setting the same text would reset the scroll position.
        pane->setProperty("shown", text);
        pane->setPlainText(text);
    }
}

} // namespace

CompletionTable::CompletionTable(const QLineEdit* search) {
    m_view->setModel(m_filter);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setRootIsDecorated(false);
    m_view->setUniformRowHeights(true);
    m_view->setAlternatingRowColors(true);
    m_view->setItemDelegateForColumn(CompletionModel::Prompt, new TextEndDelegate(this));
    m_view->setSortingEnabled(true);
    m_view->sortByColumn(CompletionModel::Step, Qt::DescendingOrder);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionsMovable(false);
    for (QPlainTextEdit* pane : {m_prompt, m_text}) {
        pane->setFrameShape(QFrame::NoFrame);
        pane->setReadOnly(true);
        pane->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
        pane->setFont(fixedFont());
        pane->document()->setDocumentMargin(0);
        pane->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    }
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(8);
    grid->addWidget(m_view, 0, 0, 1, 2);
    grid->addWidget(m_promptCaption, 1, 0);
    grid->addLayout(makeRow(8, {m_textCaption, stretchItem(1), m_count}), 1, 1);
    grid->addWidget(m_prompt, 2, 0);
    grid->addWidget(m_text, 2, 1);
    grid->setRowStretch(0, 2);
    grid->setRowStretch(2, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    installLayout(this, {}, grid);

    connect(m_model, &QAbstractItemModel::modelReset, this, &CompletionTable::fitColumns);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &CompletionTable::showChosen);
    connect(search, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_filter->setSearchedText(text);
        retranslate();
    });
    retranslate();
}

void CompletionTable::setCompletions(const Completions& completions) {
    m_model->setCompletions(completions);
    retranslate();
}

void CompletionTable::fitColumns() {
    QHeaderView* header = m_view->header();
    const int leastWidth = 9 * fontMetrics().horizontalAdvance(u'0');
    header->setMinimumSectionSize(leastWidth);
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const bool isText = column == CompletionModel::Prompt || column == CompletionModel::Text;
        header->setSectionResizeMode(column, isText ? QHeaderView::Stretch : QHeaderView::Interactive);
        if (!isText)
            header->resizeSection(column, qMin(header->sectionSizeHint(column), 2 * leastWidth));
    }
}

void CompletionTable::showChosen() {
    const QModelIndex chosen = m_filter->mapToSource(m_view->currentIndex());
    showWhole(m_prompt, chosen.isValid() ? m_model->at(chosen.row()).prompt : QString());
    showWhole(m_text, chosen.isValid() ? m_model->at(chosen.row()).text : QString());
}

void CompletionTable::retranslate() {
    m_model->retranslate();
    m_view->setAccessibleName(tr("Completions"));
    m_promptCaption->setText(CompletionModel::tr("Prompt"));
    m_textCaption->setText(CompletionModel::tr("Completion"));
    m_prompt->setAccessibleName(tr("The chosen prompt"));
    m_text->setAccessibleName(tr("The chosen completion"));
    m_count->setText(
        tr("Completions shown: %1 of %2").arg(formatCount(m_filter->rowCount()), formatCount(m_model->rowCount())));
    if (!m_view->currentIndex().isValid())
        m_view->setCurrentIndex(m_filter->index(0, 0));
    showChosen();
}

} // namespace tw
