#pragma once

#include "engine/log_document.h"
#include "theme/controls.h"

#include <QLineEdit>
#include <QTimer>

namespace tw {

/// The log's search field. While it contains text, the match count, the arrows and the options appear next to it.
class SearchBox final : public Translated<> {
    Q_OBJECT
public:
    explicit SearchBox(QWidget* parent = nullptr);

    /// Null while the field is empty or holds an invalid regular expression.
    [[nodiscard]] const PatternPtr& pattern() const { return m_pattern; }
    [[nodiscard]] bool isInUse() const;
    void showMatches(const LogDocument* document);
    void takeFocus();

signals:
    void patternChanged();
    void matchWanted(bool isForward);
    void closed();

protected:
    void retranslate() override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void compile();

    QLineEdit* m_field = named("logSearch", new QLineEdit);
    QLabel* m_count = named("matchCount", new ElidedLabel(Tone::Muted));
    IconButton* m_previous = new IconButton(u"up"_s);
    IconButton* m_next = new IconButton(u"down"_s);
    QToolButton* m_matchCase = named("matchCase", new QToolButton);
    QToolButton* m_regex = named("regex", new QToolButton);
    QTimer m_typing;
    PatternPtr m_pattern;
    QString m_error;
};

} // namespace tw
