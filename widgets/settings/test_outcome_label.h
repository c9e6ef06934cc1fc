#pragma once

#include <QLabel>

namespace tw {

enum class TestMood : quint8 { Neutral, Good, Bad };

/// How a test went, in the colour that suits it.
class TestOutcomeLabel final : public QLabel {
    Q_OBJECT
public:
    TestOutcomeLabel();
    void setOutcome(TestMood mood, const QString& text);

protected:
    void changeEvent(QEvent* event) override;

private:
    void recolour();

    TestMood m_mood = TestMood::Neutral;
};

} // namespace tw
