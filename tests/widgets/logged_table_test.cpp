#include "media/logged_table_view.h"
#include "support/registry.h"

#include <QAbstractItemModelTester>

namespace tw::test {
namespace {

enum Column : quint8 { Step, Prompt, Completion, Accuracy };

LoggedTable threeCompletions() {
    return {{"step", "prompt", "completion", "Accuracy"},
            {{1LL, "2+2", "five", 9.0},
             {2LL, "3+3", QString(QString(400, 'x') + " Six"), 10.0},
             {10LL, "4+4", "eight", qQNaN()}}};
}

struct ShownCompletions {
    ShownCompletions() { table.followTable(threeCompletions()); }

    [[nodiscard]] QString column(int number) const {
        QStringList cells;
        for (int row = 0; row < view->model()->rowCount(); ++row)
            cells += view->model()->index(row, number).data().toString();
        return cells.join(' ');
    }
    [[nodiscard]] QString chosen() const { return table.findChild<QPlainTextEdit*>("secondText")->toPlainText(); }

    QLineEdit search;
    LoggedTableView table{&search};
    QTreeView* view = table.findChild<QTreeView*>("loggedTable");
    QAbstractItemModelTester tester{view->model()};
};

class LoggedTableTest : public QObject {
    Q_OBJECT
private slots:
    void sortsByValue() {
        const ShownCompletions shown;
        QCOMPARE(shown.column(Step), "10 2 1");
        shown.view->sortByColumn(Accuracy, Qt::DescendingOrder);
        QCOMPARE(shown.column(Accuracy), "10 9 —");
    }
    void searchesBeyondWhatACellShows() {
        ShownCompletions shown;
        shown.search.setText("six");
        QCOMPARE(shown.column(Prompt), "3+3");
        QVERIFY(shown.chosen().endsWith("x Six"));
        QCOMPARE(shown.table.findChild<QLabel*>("rowCount")->text(), "Rows shown: 1 of 3");
        shown.search.setText("2+");
        QCOMPARE(shown.chosen(), "five");
    }
    void theChosenRowStaysWhileRowsComeAndGo() {
        ShownCompletions shown;
        QCOMPARE(shown.chosen(), "eight");
        shown.table.followTable(
            {threeCompletions().columns, threeCompletions().rows.mid(1) << QVariantList{11LL, "5+5", "ten"}, 1});
        QCOMPARE(shown.column(Step), "11 10 2");
        QCOMPARE(shown.chosen(), "eight");
    }
    void anotherStepKeepsTheSortingAndTheChosenPlace() {
        ShownCompletions shown;
        shown.view->sortByColumn(Accuracy, Qt::DescendingOrder);
        shown.view->setCurrentIndex(shown.view->model()->index(1, 0));
        shown.table.setTable(
            {threeCompletions().columns, {{20LL, "a", "low", 1LL}, {20LL, "b", "none"}, {20LL, "c", "high", 1.5}}});
        QCOMPARE(shown.column(Accuracy), "1.5 1 —");
        QCOMPARE(shown.chosen(), "low");
    }
    void anotherRunReplacesTheRows() {
        ShownCompletions shown;
        shown.table.followTable({{"step", "prompt", "completion", "Format"}, {{7LL, "1+1", "two", 1.0}}});
        QCOMPARE(shown.column(Step), "7");
        QCOMPARE(shown.view->model()->headerData(Accuracy, Qt::Horizontal), "Format");
        QCOMPARE(shown.chosen(), "two");
    }
};

REGISTER_TEST(LoggedTableTest);

} // namespace
} // namespace tw::test

#include "logged_table_test.moc"
