#pragma once

#include "analysis/time_split.h"

#include <QWidget>

namespace tw {

/// One bar of where the wall time went, with its legend.
class TimeBar final : public QWidget {
    Q_OBJECT
public:
    explicit TimeBar(QWidget* parent = nullptr);

    void setTimeUse(const TimeUse& use);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    TimeUse m_use;
};

} // namespace tw
