#include "base/encoding.h"
#include "base/format.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "media/logged_table_view.h"
#include "run/tab.h"
#include "theme/box_layout.h"

#include <QComboBox>
#include <QGridLayout>
#include <QListWidget>
#include <QPlainTextEdit>

namespace tw {
namespace {

/// The names under which the completions stand among the tags.
constexpr auto kCompletionsEntry = "completions.jsonl"_L1;
constexpr auto kCompletionFilesEntry = "completions/*.parquet"_L1;

/// The run's text summaries, one tag and one step at a time, and its completions. It stays on a tag's newest text until
/// another is chosen.
class TextsTab final : public Tab {
    Q_DECLARE_TR_FUNCTIONS(TextsTab)

public:
    static constexpr qsizetype kLongestShown = 200'000; ///< In characters.

    explicit TextsTab(const TabContext& context);

    [[nodiscard]] QList<QWidget*> controls() const override {
        return run() && !run()->completions.rows.isEmpty() ? QList<QWidget*>{m_search} : QList<QWidget*>();
    }

protected:
    void retranslate() override;
    void refresh() override;

private:
    [[nodiscard]] QList<TextEntry> entries() const;
    [[nodiscard]] QString chosenTag() const;
    [[nodiscard]] QString completionFilesText() const;
    void showSteps(bool isAnotherTag);
    void showText();

    Texts m_texts;
    std::pair<QString, int> m_maskedFrom; ///< A text as it was logged, and the revision of the known secrets.
    QString m_masked;
    QString m_shown;
    QWidget* m_body = new QWidget;
    QListWidget* m_tags = named("textTags", new QListWidget);
    QComboBox* m_steps = named("textSteps", new QComboBox);
    QPlainTextEdit* m_text = named("textBody", new QPlainTextEdit);
    QLineEdit* m_search = makeFilter(u"completionSearch"_s);
    LoggedTableView* m_completions = new LoggedTableView(m_search);
    QLabel* m_empty = makePlaceholder();
};

TextsTab::TextsTab(const TabContext& /*context*/) {
    m_tags->setFrameShape(QFrame::NoFrame);
    m_tags->setTextElideMode(Qt::ElideMiddle);
    m_tags->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setReadOnly(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->setFont(fixedFont());
    m_text->document()->setDocumentMargin(10);
    auto* grid = new QGridLayout(m_body);
    grid->setContentsMargins(0, 0, 0, 8);
    grid->setSpacing(8);
    grid->addWidget(m_tags, 0, 0);
    grid->addWidget(m_steps, 1, 0);
    grid->addWidget(m_text, 0, 1, 2, 1);
    grid->addWidget(m_completions, 0, 1, 2, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 4);
    installLayout(this, {}, makeColumn(kUsualSpacing, {m_body, m_empty}));
    m_body->hide();
    m_search->hide();
    connect(m_tags, &QListWidget::currentRowChanged, this, [this] { showSteps(true); });
    connect(m_steps, &QComboBox::currentIndexChanged, this, &TextsTab::showText);
    retranslate();
}

QString TextsTab::chosenTag() const {
    return m_tags->currentItem() ? m_tags->currentItem()->data(Qt::UserRole).toString() : QString();
}

QList<TextEntry> TextsTab::entries() const { return m_texts.value(chosenTag()); }

QString TextsTab::completionFilesText() const {
    QString text =
        tr("Trainwatch does not read Parquet files. These are in %1:").arg(parentOf(run()->completionFiles.first())) +
        u'\n';
    for (const QString& file : run()->completionFiles)
        text += u'\n' + baseName(file);
    return text;
}

void TextsTab::refresh() {
    if (!run())
        return;
    Texts texts = run()->texts;
    if (!run()->completions.rows.isEmpty())
        texts.insert(kCompletionsEntry, {});
    if (!run()->completionFiles.isEmpty())
        texts.insert(kCompletionFilesEntry, {{0, completionFilesText()}});
    m_completions->followTable(run()->completions);
    const Texts before = std::exchange(m_texts, texts);
    const int row = m_tags->currentRow();
    const QStringList tags = texts.keys();
    const bool hasOtherTags = before.keys() != tags;
    if (hasOtherTags) {
        const QSignalBlocker blocker(m_tags);
        m_tags->clear();
        for (const QString& tag : tags) {
            constexpr auto kWritersSuffix = "/text_summary"_L1;
            auto* item = new QListWidgetItem(
                withoutControls(tag.endsWith(kWritersSuffix) ? tag.chopped(kWritersSuffix.size()) : tag), m_tags);
            item->setData(Qt::UserRole, tag);
            item->setToolTip(plainToolTip(tag));
        }
        const QString earlier = before.keys().value(row);
        m_tags->setCurrentRow(
            int(qMax<qsizetype>(0, tags.indexOf(tags.contains(earlier) ? earlier : QString(kCompletionsEntry)))));
    }
    m_body->setVisible(!texts.isEmpty());
    m_empty->setVisible(texts.isEmpty());
    showSteps(before.keys().value(row) != tags.value(m_tags->currentRow()));
}

void TextsTab::showSteps(bool isAnotherTag) {
    const QList<TextEntry> all = entries();
    const QSignalBlocker blocker(m_steps);
    const int chosen = m_steps->currentIndex();
    const bool followsNewest = isAnotherTag || chosen + 1 == m_steps->count() || chosen >= all.size();
    const auto label = [&](qsizetype index) { return tr("Step %1").arg(formatCount(all[index].step)); };
    if (const int last = m_steps->count() - 1;
        isAnotherTag || last >= all.size() || (last >= 0 && m_steps->itemText(last) != label(last)))
        m_steps->clear();
    QStringList added;
    for (qsizetype index = m_steps->count(); index < all.size(); ++index)
        added += label(index);
    m_steps->addItems(added);
    m_steps->setCurrentIndex(followsNewest ? m_steps->count() - 1 : chosen);
    m_steps->setEnabled(all.size() > 1);
    const bool showsTable = chosenTag() == kCompletionsEntry;
    m_steps->setVisible(!showsTable && chosenTag() != kCompletionFilesEntry);
    m_text->setVisible(!showsTable);
    m_completions->setVisible(showsTable);
    m_search->setEnabled(showsTable);
    showText();
}

void TextsTab::showText() {
    const QString logged = entries().value(m_steps->currentIndex()).text;
    // The text is masked again, since a value in it may have been recognised as a secret after it was read.
    if (const std::pair source(logged, secretsRevision()); std::exchange(m_maskedFrom, source) != source)
        m_masked = maskSecrets(logged);
    QString text = m_masked;
    if (text.size() > kLongestShown)
        text = text.left(kLongestShown) + u"…\n\n"_s +
               tr("The text is cut here. trainwatch-cli status --json gives all of it.");
    if (std::exchange(m_shown, text) != text) // Setting the same text would reset the scroll position.
        m_text->setPlainText(text);
}

void TextsTab::retranslate() {
    m_text->setAccessibleName(tr("The chosen text"));
    m_tags->setAccessibleName(tr("Texts"));
    m_steps->setAccessibleName(tr("Step"));
    m_search->setPlaceholderText(tr("Search completions"));
    m_search->setAccessibleName(tr("Search completions"));
    m_empty->setText(tr("This run has logged no text. Its hyperparameters, if any, are under Arguments."));
    showSteps(false);
}

/// The Trainer logs its settings as texts in every run, which is no reason to show a tab.
bool hasTexts(const RunDetail& run) {
    static const QStringList settings{u"args/text_summary"_s, u"model_config/text_summary"_s};
    return !run.completions.rows.isEmpty() || !run.completionFiles.isEmpty() ||
           std::any_of(run.texts.keyBegin(), run.texts.keyEnd(),
                       [](const QString& tag) { return !settings.contains(tag); });
}

const bool registeredTextsTab = registerTab({.position = 90,
                                             .name = "texts",
                                             .title = QT_TRANSLATE_NOOP("Tabs", "Texts"),
                                             .make = makeTab<TextsTab>,
                                             .hasContent = hasTexts});

} // namespace
} // namespace tw
