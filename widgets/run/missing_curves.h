#pragma once

#include "run/tab.h"

#include <functional>

namespace tw {

/// Stands in for the charts. It says in one sentence why there are none, and offers at most one action.
class MissingCurves final : public QWidget {
    Q_OBJECT
public:
    explicit MissingCurves(TabRequests* requests);

    void setRuns(const PlottedRuns& runs);

private:
    struct Reason {
        QString sentence;
        QString actionText = {};
        std::function<void()> action = {};
    };

    [[nodiscard]] Reason reasonFor(const RunDetail& run) const;

    TabRequests* m_requests;
    std::function<void()> m_action;
    QLabel* m_sentence = named("whyNoCurves", makePlaceholder());
    QPushButton* m_button = named("noCurvesAction", new QPushButton);
};

} // namespace tw
