#include "formats/console/printed_metrics.h"
#include "runs/sources/log_launches.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QTest>

#include <rapidcheck.h>

namespace tw::test {
namespace {

/// Reads the log in pieces, and asks a copy for its launches after each, as the polls of a live log do.
Launches launchesPrintedIn(std::string_view log, size_t piece = 1U << 20) {
    ProgressCollapser rows;
    LogLaunches parser(true);
    for (size_t at = 0; at < log.size(); at += piece) {
        rows.feed(log.substr(at, piece), parser);
        parser = LogLaunches(parser);
    }
    rows.peek(parser);
    return parser.finish();
}

/// `20/100 loss 10:2.5 20:2`, with ` => ` between launches.
QString learntAsText(const Launches& launches) {
    QStringList texts;
    for (const Launch& launch : launches) {
        QString text = launch.progress.step ? QString::number(*launch.progress.step) : u"none"_s;
        if (launch.progress.maxSteps)
            text += '/' + QString::number(*launch.progress.maxSteps);
        for (const auto& [tag, curve] : launch.points.front().curves.asKeyValueRange()) {
            text += ' ' + tag;
            curve.line.forEach(0, curve.line.size(),
                               [&](const Point& point) { text += u" %1:%2"_s.arg(point.step).arg(point.value); });
        }
        texts += text;
    }
    return texts.join(" => ");
}

QByteArray barWith(const char* name, int done, int total, const char* postfix = "") {
    return u"\r%1 50%|#  | %2/%3 [00:%4<00:10, 20.00s/it%5]"_s.arg(name)
        .arg(done)
        .arg(total)
        .arg(10 + done)
        .arg(postfix)
        .toUtf8();
}

void printedRow(const char* about, const QByteArray& log, const char* expected) {
    QTest::newRow(about) << log << QString(expected);
}

void addFormsOfLines() {
    printedRow("bars between", "step 10 | loss 3.2 | lr 1e-4\nstep 20 | loss 3.1 | lr 2e-4\n",
               "20 loss 10:3.2 20:3.1 lr 10:0.0001 20:0.0002");
    printedRow("a bare step first", "10 | loss 3.2\n20 | loss 3.1\n30 | loss 3\n", "30 loss 10:3.2 20:3.1 30:3");
    printedRow("one line", "iter 0/50: loss 2.4, time 54ms\n", "0/50 loss 0:2.4 time 0:54");
    printedRow("a logger's keys", "(Runner pid=41) step=12 - actor/pg_loss:np.float64(-0.5) - timing_s/step:41.5\n",
               "12 actor/pg_loss 12:-0.5 timing_s/step 12:41.5");
    printedRow("names of several words",
               "2026-01-02 03:04:05,678 - root - INFO - Step: 5 | Loss (Avg): 9.5 | Tokens per second: 1,200.5\n",
               "5 loss 5:9.5 tokens_per_second 5:1200.5");
    printedRow("JSON after a prefix",
               R"([inner][INFO] - {"epoch": 1, "update": 0.2, "loss": "9.5", "num_updates": "200", "gnorm": "2"})"
               "\n",
               "200 grad_norm 200:2 loss 200:9.5 update 200:0.2");
    printedRow("a tensor, then NaN", "it 1 loss tensor(0.5, device='cuda:0')\nit 2 loss tensor(nan, device='cuda:0')\n",
               "2 loss 1:0.5 2:nan");
    printedRow("the step last", "INFO:tf:loss = 0.5, step = 100 (1.2 sec)\n", "100 loss 100:0.5");
    printedRow("the step inside the name", "Average loss at step 100: 2.5\n", "100 loss 100:2.5");
    printedRow("a place in the source", "12:00:01 | INFO | main:train_step:88 - iter 7 loss 0.5\n", "7 loss 7:0.5");
    printedRow("a date is no counter",
               "[05/12 10:00:00] loss 3.5\n[05/12 10:00:01] loss 2.5\n[05/12 10:00:02] loss 1.5\n",
               "3 loss 1:3.5 2:2.5 3:1.5");
    printedRow("Chinese", "第1轮，损失：0.5\n第2轮，损失：0.25\n", "2 loss 1:0.5 2:0.25");
    printedRow("the whole among its parts", "iter 9 box_loss: 1.5 total_loss: 2.5\n", "9 box_loss 9:1.5 loss 9:2.5");
    printedRow("no whole", "iter 9 loss_d: 1.5 loss_g: 2.5\n", "9 loss_d 9:1.5 loss_g 9:2.5");
    printedRow("a size is no counter", "Epoch 0, Loss: 1.5, N_BATCH:12\nEpoch 0, Loss: 1.25, N_BATCH:12\n",
               "1 loss 0:1.5 1:1.25 n_batch 0:12 1:12");
    printedRow("rewards", "Episode 1 reward 2.5\nEpisode 2 reward 3.5\nEpisode 3 reward 9\n",
               "3 reward 1:2.5 2:3.5 3:9");
    printedRow("a step above", "[step=10/90]\n  loss=2.5\n[step=20/90]\n  loss=2.25\n[step=30/90]\n  loss=2.0\n",
               "30 loss 10:2.5 20:2.25 30:2");
    printedRow(
        "a batch above",
        "[batch=5/9]:\n CrossEntropyLoss: 2.5\n[batch=6/9]:\n CrossEntropyLoss: 2.25\n[batch=7/9]:\n CrossEntropyLoss: 2.0\n",
        "7 loss 5:2.5 6:2.25 7:2");
    printedRow("a box with groups",
               "------\n| rollout/ |   |\n|  ep_rew_mean | 21.5 |\n| time/ |  |\n|  iterations | 2 |\n"
               "|  total_timesteps | 4096 |\n| train/ |  |\n|  loss | 8.5 |\n------\n",
               "4096 rollout/ep_rew_mean 4096:21.5 time/iterations 4096:2 train/loss 4096:8.5");
    printedRow("a box with a rounded step", "-----\n| loss | 0.5 |\n| step | 1.2e+03 |\n-----\n", "1200 loss 1200:0.5");
    printedRow("a box of settings", "-----\n| steps | 100 |\n| aux_loss | 0.5 |\n| model | gpt |\n-----\n", "none");
    printedRow("the total of a group", "it 5 loss {total 1.5E+00, box 0.5}\n", "5 box 5:0.5 loss 5:1.5");
    printedRow("a total of something else", "it 5 loss 0.5 time {total 1.5}\n", "5 loss 5:0.5 total 5:1.5");
    printedRow("losses that are not called so", "Epoch   obj   cls   total\n1   0.5   0.25   0.75\n",
               "1 cls_loss 1:0.25 loss 1:0.75 obj_loss 1:0.5");
    printedRow("an evaluation nearly as long as an epoch",
               "Epoch 1/1\n1/30 - loss: 2.5\n30/30 - loss: 1.5\n1/29 - loss: 1.75\n29/29 - loss: 1.25\n",
               "30/30 loss 1:2.5 30:1.5");
    printedRow("rounded steps",
               "step:400 loss:4.5\nstep:800 loss:3.5\nstep:1K loss:2.5\nstep:2K loss:1.5\nstep:2K loss:0.5\n",
               "2000 loss 400:4.5 800:3.5 1200:2.5 1600:1.5 2000:0.5");
    printedRow("a step in brackets", "w.py:35] [10] loss=2.5\nw.py:35] [20] loss=1.5\n", "20 loss 10:2.5 20:1.5");
    printedRow("a pid in brackets", "[812] loss=2.5\n[812] loss=1.5\n[812] loss=0.5\n", "3 loss 1:2.5 2:1.5 3:0.5");
    printedRow("one count over all epochs, resumed",
               "Epoch: 3 [50/900] loss 2.5\nEpoch: 3 [60/900] loss 2.25\nEpoch: 4 [70/900] loss 1.5\n",
               "1860/900 loss 1850:2.5 1860:2.25 => 70/900 loss 70:1.5");
    printedRow("a setting is no heading", "epochs: 10\nloss 3.5\nloss 2.5\nloss 2.5\nloss 1.5\n",
               "4 loss 1:3.5 2:2.5 3:2.5 4:1.5");
    printedRow("a table", "epoch  train_loss  valid_loss\n1  0.75  0.875\n2  0.5  0.625\n",
               "2 loss 1:0.75 2:0.5 val_loss 1:0.875 2:0.625");
    printedRow("a table with borders", "| Step | Training Loss |\n|---|---|\n| 10 | 0.75 |\n| 20 | 0.5 |\n",
               "20 loss 10:0.75 20:0.5");
    printedRow("a buffer's end", "step 1 loss 0.625\nstep 2 loss 0.", "1 loss 1:0.625");
    printedRow("no last line end", "step 1 loss 0.625\nstep 2 loss 0.5", "2 loss 1:0.625 2:0.5");
    printedRow("a cut exponent", "step 1 loss 2.5e-03\nstep 2 loss 2.4", "1 loss 1:0.0025");
    printedRow("no-break spaces", "step\u00A07 loss\u00A00.5\n", "7 loss 7:0.5");
    printedRow("only resumed", "Resuming from step 600\n", "600");
}

void addEvaluations() {
    printedRow("both in a line", "Epoch 1/3 | Train Loss: 0.5 Acc: 0.75 | Val Loss: 0.625 Acc: 0.5 | lr 0.01\n",
               "1/3 acc 1:0.75 loss 1:0.5 lr 1:0.01 val_acc 1:0.5 val_loss 1:0.625");
    printedRow("lines of their own",
               "step 0: train loss 4.5, val loss 4.75\niter 0: loss 4.25\niter 10: loss 3.5\niter 20: loss 3.25\n"
               "step 30: train loss 3.0, val loss 3.125\n",
               "30 loss 0:4.25 10:3.5 20:3.25 train_loss 0:4.5 30:3 val_loss 0:4.75 30:3.125");
    printedRow("a loop with averages",
               "Epoch: [0][0/20]\tLoss 4.5 (4.5)\nEpoch: [0][10/20]\tLoss 3.5 (4.0)\nTest: [0/2]\tLoss 3.0 (3.0)\n"
               "Test: [1/2]\tLoss 2.0 (2.5)\nEpoch: [1][0/20]\tLoss 2.5 (2.5)\n",
               "20 loss 0:4.5 10:3.5 20:2.5 test_loss 10:2.5");
    printedRow("under a heading", "step 5 loss 2.5\nEvaluation results:\n  loss: 2.75\nstep 10 loss 2.25\n",
               "10 loss 5:2.5 10:2.25 val_loss 5:2.75");
    printedRow(
        "an epoch above",
        "Epoch 1/9\ntrain Loss: 0.5 Acc: 0.5\nval Loss: 0.75\nEpoch 2/9\ntrain Loss: 0.25 Acc: 1\nval Loss: 0.625\n",
        "2/9 acc 1:0.5 2:1 loss 1:0.5 2:0.25 val_loss 1:0.75 2:0.625");
}

void addEpochsRanksAndRestarts() {
    printedRow("steps within epochs",
               "Epoch [1/3], Step [5/10], Loss: 2.5\nEpoch [1/3], Step [10/10], Loss: 2.25\n"
               "Epoch [2/3], Step [5/10], Loss: 2.0\n",
               "15/30 loss 5:2.5 10:2.25 15:2");
    printedRow("steps across epochs", "Epoch 1/3 step 5/30 loss 2.5\nEpoch 2/3 step 15/30 loss 2.0\n",
               "15/30 loss 5:2.5 15:2");
    printedRow("no names and no total", "[1, 200] loss: 2.5\n[1, 400] loss: 2.25\n[2, 200] loss: 2.0\n",
               "600 loss 200:2.5 400:2.25 600:2");
    printedRow("iterations as epochs", "iteration:1 step:5/9, loss 2.5\niteration:2 step:1/9, loss 2.0\n",
               "10 loss 5:2.5 10:2");
    printedRow("iterations within steps", "iter 40 step 10: loss 2.5\n", "10 loss 10:2.5");
    printedRow("no epoch", "step 1 loss 9.5\nstep 2 loss 5.5\nstep 3 loss 3.5\nstep 1 loss 3.25\n",
               "4 loss 1:9.5 2:5.5 3:3.5 4:3.25");
    printedRow("a rerun", "step 1 loss 9.5\nstep 2 loss 5.5\nstep 3 loss 3.5\nstep 1 loss 9.25\n",
               "3 loss 1:9.5 2:5.5 3:3.5 => 1 loss 1:9.25");
    printedRow("an evaluation begins the rerun",
               "step 0 val_loss 9.0\nstep 0 loss 9.5\nstep 1 loss 5.5\nstep 2 loss 3.5\nstep 2 val_loss 4.0\n"
               "step 0 val_loss 8.0\nstep 0 loss 9.25\n",
               "2 loss 0:9.5 1:5.5 2:3.5 val_loss 0:9 2:4 => 0 loss 0:9.25 val_loss 0:8");
    printedRow(
        "another script after a failure",
        "iter 1 loss 9.5\niter 2 loss 5.5\nKeyboardInterrupt\nepoch 1 loss 3.5\nepoch 2 loss 2.5\nepoch 3 loss 1.5\n",
        "2 loss 1:9.5 2:5.5 => 3 loss 1:3.5 2:2.5 3:1.5");
    printedRow("unmarked ranks", "step 1 loss 2.5\nstep 2 loss 1.5\nstep 1 loss 2.75\nstep 2 loss 1.75\n",
               "2 loss 1:2.5 2:1.5");
    printedRow(
        "a rank far behind",
        "[rank0]: step 1 loss 3.5\n[rank0]: step 2 loss 2.5\n[rank0]: step 3 loss 1.5\n[rank1]: step 1 loss 3.75\n",
        "3 loss 1:3.5 2:2.5 3:1.5");
    printedRow("copies with no step", "loss 3.5\nloss 3.5\nloss 2.5\nloss 2.5\nloss 1.5\nloss 1.5\n",
               "3 loss 1:3.5 2:2.5 3:1.5");
}

void addBars() {
    printedRow("a postfix",
               barWith("Epoch 0:", 1, 2, ", v_num=3, loss=2.5") + barWith("Epoch 0:", 2, 2, ", v_num=3, loss=2.25") +
                   barWith("Epoch 0:", 2, 2, ", v_num=3, loss=2.25, val_loss=3") +
                   barWith("Epoch 1:", 0, 2, ", v_num=3, loss=2.25, val_loss=3") +
                   barWith("Epoch 1:", 1, 2, ", v_num=3, loss=2, val_loss=3"),
               "3 loss 1:2.5 2:2.25 3:2 val_loss 2:3");
    printedRow("a name",
               barWith("1|1|Loss: 2.5:", 1, 9) + barWith("1|1|Loss: 2.5:", 2, 9) + barWith("1|2|Loss: 1.5:", 2, 9),
               "2/9 loss 1:2.5 2:1.5");
    printedRow("Keras",
               "Epoch 1/5\n40/40 [======] - 5s 2ms/step - loss: 0.5 - val_loss: 0.75\n"
               "Epoch 2/5\n40/40 [======] - 5s 2ms/step - loss: 0.25 - val_loss: 0.625\n",
               "80/200 loss 40:0.5 80:0.25 val_loss 40:0.75 80:0.625");
    printedRow("a table's row in the name",
               "  Epoch  box_loss  cls_loss\n" + barWith("  1/3  2.5  1.5:", 2, 2) +
                   barWith("  2/3  2.25  1.25:", 1, 2),
               "3/6 box_loss 2:2.5 3:2.25 cls_loss 2:1.5 3:1.25");
    printedRow("a loss that is set to the same value",
               barWith("", 1, 9, ", loss=0.5") + barWith("", 2, 9, ", loss=0.5") + barWith("", 2, 9, ", loss=0.5") +
                   barWith("", 3, 9, ", loss=0.5"),
               "3/9 loss 1:0.5 2:0.5");
    printedRow("alone", barWith("", 3, 40) + barWith("", 4, 40), "4/40");
    printedRow("alone, in epochs",
               barWith("Epoch 1/3:", 9, 9) + barWith("Validation:", 1, 2) + barWith("Epoch 2/3:", 2, 9), "11/27");
    printedRow("renamed", barWith("", 1, 40) + barWith("d: 0.9;gen: 0.1:", 2, 40) + barWith("d: -4.5;gen: 0.4:", 7, 40),
               "7/40");
    printedRow("the bar of epochs is drawn last",
               barWith("Epoch 0/2:", 8, 30) + barWith("Epoch 0/2:", 9, 30) + '\n' + barWith("Epoch 1 of 2:", 0, 2),
               "9/60");
    printedRow("a shorter one after it", barWith("", 30, 40) + '\n' + barWith("", 1, 2), "30/40");
    printedRow("preparations",
               barWith("Map:", 3, 40) + '\n' + barWith("train: Caching:", 3, 9) + '\n' + barWith("", 2, 2), "none");
    printedRow("ahead of buffered lines", barWith("", 5, 40) + "\nstep 5 loss 2.5\n" + barWith("", 9, 40),
               "9/40 loss 5:2.5");
}

void addWhatIsNoTraining() {
    const auto row = [](const char* about, const QByteArray& text) { printedRow(about, text.repeated(4), "none"); };
    row("settings", "loss_weight: 0.5\nlabel_loss: 0.25\nepochs: 10\nlr: 0.001\n  loss_scale ....... 1024.0\n");
    row("settings in a line",
        "Namespace(epoch=10, aux_loss=0.5, lr=0.1)\nargs: step=5 aux_loss=0.5 a=True b=None c=False\n");
    row("source code",
        "loss = 0.0\nstep = 1; loss = 0.5 * x\nif step == 10 and loss < 0.5:\nself.step = 3; self.loss = 0.5\n");
    row("a response",
        "Step 1: So the loss is 20.5 dollars.\nStep 2: Then we have a loss of 3.5\nResponse: step 3 loss 0.5\n");
    row("an escaped text", R"(text='step 1 loss 0.5\nstep 2 loss 0.25')"
                           "\n");
    row("a checkpoint's figures", "Loaded checkpoint (epoch 5, loss 0.25)\n");
    row("a summary", "wandb: train/loss 0.5\nwandb: train/loss 0.25\nwandb: train/loss 0.75\n");
    printedRow("a download", "step 1 size 2.5\nstep 2 size 3.5\nstep 3 size 4.5\n", "none");
}

QByteArray printedSteps(int first, int last) {
    QByteArray log;
    for (int step = first; step <= last; ++step)
        log += u"iter %1/900: loss %2, lr 0.5\n"_s.arg(step).arg(1 + 2.0 / step, 0, 'f', 5).toUtf8();
    return log;
}

class PrintedMetricsTest : public QObject {
    Q_OBJECT
private slots:
    void learns_data() {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("expected");
        addFormsOfLines();
        addEvaluations();
        addEpochsRanksAndRestarts();
        addBars();
        addWhatIsNoTraining();
    }
    void learns() {
        QFETCH(QByteArray, log);
        QTEST(learntAsText(launchesPrintedIn(view(log))), "expected");
        QTEST(learntAsText(launchesPrintedIn(view(log), 7)), "expected");
    }

    void anyWordingGivesEveryLossOnce() {
        QVERIFY(rc::check([] {
            const auto pick = [](const std::vector<std::string>& texts) {
                return QString::fromStdString(*rc::gen::elementOf(texts));
            };
            const QString prefix =
                pick({"", "[rank0]: ", "2026-01-02 03:04:05,678 - train.py:12 - INFO - ", "I0102 03:04:05 "});
            const QString sign = pick({" ", ": ", "=", " = ", ":"});
            const QString gap = pick({" ", ", ", " | ", "\t", " - "});
            const QString line = prefix + pick({"epoch", "Epoch", "ep"}) + sign + "%1" + gap +
                                 pick({"step", "Iter", "iteration", "batch"}) + sign + "%2" + pick({"", "/4"}) + gap +
                                 pick({"loss", "Loss", "train_loss", "Avg Loss"}) + sign + "%3" + gap + "lr" + sign +
                                 "1e-4\n";
            const int ranks = *rc::gen::inRange(1, 4);
            const int steps = *rc::gen::inRange(1, 20);
            QByteArray log;
            for (int step = 0; step < steps; ++step)
                log += line.arg(step / 4 + 1).arg(step % 4 + 1).arg(50.5 - step).toUtf8().repeated(ranks);
            const Launches launches = launchesPrintedIn(view(log));
            RC_ASSERT(launches.size() == 1U);
            const Series loss = launches.front().line("loss");
            RC_ASSERT(loss.size() == steps);
            for (int step = 0; step < steps; ++step)
                RC_ASSERT(loss.at(step).step == step + 1 && loss.at(step).value == 50.5 - step);
        }));
    }

    void cutsMakeNoDifference() {
        const std::vector<std::string> pieces{"\n",
                                              "\n",
                                              "\r",
                                              " ",
                                              ": ",
                                              "step ",
                                              "epoch ",
                                              "loss ",
                                              "val ",
                                              "1",
                                              "2",
                                              "30",
                                              "/4",
                                              ".5",
                                              "nan",
                                              "[",
                                              "]",
                                              "(",
                                              "step 1 loss 2.5\n",
                                              "step 2 loss 1.5\n",
                                              "step 9 loss 0.5\n",
                                              "KeyboardInterrupt\n",
                                              barWith("", 2, 4).toStdString()};
        QVERIFY(rc::check([&](const std::vector<quint8>& choices, quint8 piece) {
            std::string log;
            for (const quint8 choice : choices)
                log += pieces[choice % pieces.size()];
            RC_ASSERT(learntAsText(launchesPrintedIn(log, piece % 9U + 1)) == learntAsText(launchesPrintedIn(log)));
        }));
    }

    void oneOffLinesDoNotPushOutTheTraining() {
        QByteArray log;
        for (int step = 1; step <= 200; ++step)
            log += printedSteps(step, step) + "step 1 layer" + QByteArray::number(step) + "_norm 0.5\n";
        const Curves curves = launchesPrintedIn(view(log)).back().points.front().curves;
        QCOMPARE(curves.keys(), (QStringList{"loss", "lr"}));
        QCOMPARE(curves["loss"].line.size(), 200);
    }

    void onlyRepeatedLossesShowTraining() {
        QVERIFY(showsTraining(view(printedSteps(1, 2))));
        QVERIFY(showsTraining("{'loss': 2.5, 'epoch': 0.1}\n{'loss': 1.5, 'epoch': 0.2}\n"));
        QVERIFY(showsTraining(view(barWith("", 1, 9, ", loss=2.5") + barWith("", 2, 9, ", loss=1.5"))));
        QVERIFY(!showsTraining(view(printedSteps(1, 1))));
        QVERIFY(!showsTraining(view(barWith("", 1, 9) + barWith("", 2, 9))));
        QVERIFY(!showsTraining("eval step 1 loss 2.5\neval step 2 loss 1.5\neval step 3 loss 0.5\n"));
    }

    void aRunHasItsRolesPaceAndFailure() {
        const Sandbox sandbox;
        sandbox.write("run/run.log",
                      "2026-01-02 03:04:00 step 10/90 | Train Loss 2.5 | Valid Loss 2.75 | Learning Rate 0.5\n"
                      "2026-01-02 03:04:20 step 20/90 | Train Loss 1.5 | Valid Loss 1.75 | Learning Rate 0.5\n"
                      "Traceback (most recent call last):\nValueError: no data\n");
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(run->state(), State::Failed);
        QCOMPARE(run->step, 20);
        QCOMPARE(run->maxSteps, 90);
        QCOMPARE(run->loss, 1.5);
        QCOMPARE(run->evalLoss, 1.75);
        QCOMPARE(run->roles["learning_rate"], "learning_rate");
        QCOMPARE(run->secondsPerStep, 2.0);
    }

    void aResumeGoesOnWithTheCurve() {
        const Sandbox sandbox;
        sandbox.write("run/run.log", printedSteps(1, 50) + "KeyboardInterrupt\n" + printedSteps(41, 60));
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(run->runCount, 1);
        QCOMPARE(run->launches.size(), 2U);
        QCOMPARE(run->curves["loss"].line.size(), 60);
        QVERIFY(run->state() != State::Stopped);
    }

    void printedFiguresJoinALoggersOnlyIfTheyAgree() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 3, 0.5));
        sandbox.write("run/run.log", "step 2 loss 0.5\nstep 3 loss 0.5\nstep 4 loss 0.25\n");
        DetailPtr run = sandbox.load("run");
        QCOMPARE(run->curves.keys(), QStringList{"train/loss"});
        QCOMPARE(run->step, 4);
        QCOMPARE(run->loss, 0.25);

        sandbox.write("run/run.log", printedSteps(1, 50));
        run = sandbox.load("run");
        QCOMPARE(run->curves.keys(), QStringList{"train/loss"});
        QCOMPARE(run->step, 3);
        QCOMPARE(run->runCount, 1);
    }

    void dictsTakeTheStepsBetweenDistantDrawings() {
        const QByteArray stuck = "{'loss': 0.0, 'epoch': 0.0}\n";
        const Launches launches =
            launchesPrintedIn(view(stuck.repeated(3) + barWith("", 32, 32) + "\n{'train_runtime': 9}\n"));
        QCOMPARE(launches.back().line("train/loss").size(), 3);
        QCOMPARE(launches.back().line("train/loss").last().step, 30);
    }
};

REGISTER_TEST(PrintedMetricsTest);

} // namespace
} // namespace tw::test

#include "printed_metrics_test.moc"
