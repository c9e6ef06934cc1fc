#include "hosts/local/argument_area.h"
#include "support/registry.h"
#include "trainers/trainer.h"

#include <QtEndian>

namespace tw::test {
namespace {

constexpr auto kHomebrewPython = "/opt/homebrew/Cellar/python@3.12/3.12.8/Frameworks/Python.framework/Versions/3.12";
constexpr auto kXcodePython = "/Library/Developer/CommandLineTools/Library/Frameworks/Python3.framework/Versions/3.9";
constexpr auto kPythonApplication = "/Resources/Python.app/Contents/MacOS/Python";

/// As the kernel lays it out: the path is padded to eight bytes, and texts for the loader follow the variables.
QByteArray argumentAreaOf(const QStringList& argv, const QStringList& variables, QByteArray path = "/bin/program") {
    QByteArray bytes(4, '\0');
    qToLittleEndian(qint32(argv.size()), bytes.data());
    bytes += path.append(8 - path.size() % 8, '\0');
    for (const QString& text : argv + variables + QStringList{"", "ptr_munge=", "main_stack="})
        bytes += text.toUtf8() + '\0';
    return bytes;
}

class ArgumentAreaTest : public QObject {
    Q_OBJECT

private slots:
    void partsArgumentsFromVariables() {
        const QStringList argv{"python", "训练.py", "", "lr=3", ""};
        const ArgumentArea area = parseArgumentArea(argumentAreaOf(argv, {"RANK=1", "OPTIONS=a=b", "odd"}));
        QCOMPARE(area.argv, argv);
        QCOMPARE(area.environment, (QMap<QString, QString>{{"RANK", "1"}, {"OPTIONS", "a=b"}}));
        QCOMPARE(area.pythonLauncher, QString());
    }

    void namesThePythonThatWasStarted_data() {
        QTest::addColumn<QString>("framework");
        QTest::addColumn<QStringList>("variables");
        QTest::addColumn<QString>("expected");
        QTest::newRow("virtual environment")
            << kHomebrewPython << QStringList{"__PYVENV_LAUNCHER__=/Users/li/v/bin/python3"}
            << "/Users/li/v/bin/python3";
        QTest::newRow("hidden variables") << kXcodePython << QStringList() << kXcodePython + u"/bin/python3.9"_s;
        QTest::newRow("launcher with another name")
            << kHomebrewPython << QStringList{"__PYVENV_LAUNCHER__=/bin/py"} << kHomebrewPython + u"/bin/python3.12"_s;
    }
    void namesThePythonThatWasStarted() {
        QFETCH(QString, framework);
        QFETCH(QStringList, variables);
        QFETCH(QString, expected);
        const QStringList argv{framework + kPythonApplication, "/Users/li/v/bin/mlx_lm.lora", "--train"};
        const ArgumentArea area = parseArgumentArea(argumentAreaOf(argv, variables));
        QCOMPARE(area.pythonLauncher, expected);
        QCOMPARE(area.argv, QStringList{expected} + argv.mid(1));
        const std::optional<KnownCommand> known = recogniseCommand(area.argv);
        QCOMPARE(known ? known->trainer->name() : QString(), "mlx-lm");
    }

    void givesWholeArgumentsWhereverItIsCut() {
        QVERIFY(rc::check([] {
            const auto word = rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab =-/")));
            QStringList argv{"program"};
            for (const std::string& each : *rc::gen::container<std::vector<std::string>>(word))
                argv += QString::fromStdString(each);
            const QByteArray bytes = argumentAreaOf(argv, {"A=1"}, QByteArray(*rc::gen::inRange(1, 20), 'p'));
            RC_ASSERT(parseArgumentArea(bytes).argv == argv);
            const QStringList cut = parseArgumentArea(bytes.left(*rc::gen::inRange<qsizetype>(0, bytes.size()))).argv;
            RC_ASSERT(cut == argv.mid(0, cut.size()));
        }));
    }
};

REGISTER_TEST(ArgumentAreaTest);

} // namespace
} // namespace tw::test

#include "argument_area_test.moc"
