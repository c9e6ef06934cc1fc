#include "run/completion_table.h"
#include "support/registry.h"

#include <QAbstractItemModelTester>

namespace tw::test {
namespace {

Completions threeCompletions() {
    return {{0, 1, "2+2", "five", {{"Accuracy", 9}}},
            {1, 2, "3+3", QString(400, 'x') + " Six", {{"Accuracy", 10}}},
            {2, 10, "4+4", "eight", {{"Accuracy", qQNaN()}}}};
}

struct ShownCompletions {
    ShownCompletions() { table.setCompletions(threeCompletions()); }

    [[nodiscard]] QString column(int number) const {
        QStringList cells;
        for (int row = 0; row < view->model()->rowCount(); ++row)
            cells += view->model()->index(row, number).data().toString();
        return cells.join(' ');
    }
    [[nodiscard]] QString chosen() const { return table.findChild<QPlainTextEdit*>("chosenCompletion")->toPlainText(); }

    QLineEdit search;
    CompletionTable table{&search};
    QTreeView* view = table.findChild<QTreeView*>("completions");
    QAbstractItemModelTester tester{view->model()};
};

class CompletionsTest : public QObject {
    Q_OBJECT
private slots:
    void sortsByValue() {
        const ShownCompletions shown;
        QCOMPARE(shown.column(CompletionModel::Step), "10 2 1");
        shown.view->sortByColumn(CompletionModel::FirstFigure, Qt::DescendingOrder);
        QCOMPARE(shown.column(CompletionModel::FirstFigure), "10 9 —");
    }
    void searchesBeyondWhatACellShows() {
        ShownCompletions shown;
        shown.search.setText("six");
        QCOMPARE(shown.column(CompletionModel::Prompt), "3+3");
        QVERIFY(shown.chosen().endsWith("x Six"));
        QCOMPARE(shown.table.findChild<QLabel*>("completionCount")->text(), "Completions shown: 1 of 3");
        shown.search.setText("2+");
        QCOMPARE(shown.chosen(), "five");
    }
    void theChosenRowStaysWhileRowsComeAndGo() {
        ShownCompletions shown;
        QCOMPARE(shown.chosen(), "eight");
        shown.table.setCompletions(threeCompletions().mid(1) << Completion{3, 11, "5+5", "ten", {}});
        QCOMPARE(shown.column(CompletionModel::Step), "11 10 2");
        QCOMPARE(shown.chosen(), "eight");
    }
    void anotherRunReplacesTheRows() {
        ShownCompletions shown;
        shown.table.setCompletions({{2, 7, "1+1", "two", {{"Format", 1}}}});
        QCOMPARE(shown.column(CompletionModel::Step), "7");
        QCOMPARE(shown.view->model()->headerData(CompletionModel::FirstFigure, Qt::Horizontal), "Format");
        QCOMPARE(shown.chosen(), "two");
    }
};

REGISTER_TEST(CompletionsTest);

} // namespace
} // namespace tw::test

#include "completions_test.moc"
