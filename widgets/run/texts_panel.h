#pragma once

#include "formats/events/event_contents.h"
#include "theme/controls.h"

class QComboBox;
class QListWidget;
class QPlainTextEdit;

namespace tw {

/// The run's text summaries, one tag and one step at a time. It stays on a tag's newest text until another is chosen.
class TextsPanel final : public Translated<> {
    Q_OBJECT
public:
    static constexpr qsizetype kLongestShown = 200'000; ///< In characters.

    explicit TextsPanel(QWidget* parent = nullptr);

    void setTexts(const Texts& texts);

protected:
    void retranslate() override;

private:
    [[nodiscard]] QList<TextEntry> entries() const;
    void showSteps(bool isAnotherTag);
    void showText();

    Texts m_texts;
    std::pair<QString, int> m_maskedFrom; ///< A text as it was logged, and the revision of the known secrets.
    QString m_masked;
    QString m_shown;
    QWidget* m_body;
    QListWidget* m_tags;
    QComboBox* m_steps;
    QPlainTextEdit* m_text;
    QLabel* m_empty = makeLabel(Tone::Muted);
};

} // namespace tw
