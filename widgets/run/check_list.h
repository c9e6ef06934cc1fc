#pragma once

#include "model/verdict.h"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace tw {

/// What a verdict rests on: a row for each check, with a sign, its subject and its result.
class CheckList final : public QWidget {
    Q_OBJECT
public:
    CheckList();

    void setChecks(const QList<VerdictCheck>& checks);

private:
    struct Row {
        QLabel* sign = nullptr;
        QLabel* subject = nullptr;
        QLabel* result = nullptr;
    };

    QGridLayout* m_grid;
    QList<Row> m_rows;
};

} // namespace tw
