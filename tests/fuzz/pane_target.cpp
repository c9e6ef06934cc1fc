// The target for the captures of a tmux pane.
#include "formats/console/held_lines.h"
#include "formats/console/pane/pane_stitching.h"
#include "fuzz/targets.h"

namespace tw::fuzz {

/// Form feeds divide the input into captures. One with a tab in it was typed in.
void panes(std::string_view input) {
    (void)heldLinesIn(input);
    QList<pane::Capture> captures;
    for (const QString& text : QString::fromUtf8(input.data(), qsizetype(input.size())).split(u'\f'))
        captures += pane::Capture{text, !text.endsWith(u'\n'), text.contains(u'\t')};
    const QString script = QStringLiteral("train.py");
    const pane::JobStart start{
        .argv = {QStringLiteral("python"), script}, .isScript = input.size() % 2 == 1, .scriptNames = {script}};
    pane::Stitched log = pane::stitchFirst(captures.first(), start);
    qint64 lines = log.text.count(u'\n');
    for (const pane::Capture& capture : captures.mid(1)) {
        pane::Position lost = log.position;
        lost.isLost = true;
        insist(pane::stitchNext(lost, capture).text.isEmpty() && pane::stitchLast(lost, capture, true).text.isEmpty(),
               "nothing is copied from while others had the terminal");
        for (const bool isSoon : {true, false})
            insist(pane::stitchLast(log.position, capture, isSoon).text.count(u'\n') <= capture.text.count(u'\n') + 1,
                   "a last capture adds no more lines than it has");
        log = pane::stitchNext(log.position, capture);
        lines += log.text.count(u'\n');
        insist(log.position.ownLines == lines, "the position counts the log's lines");
        insist(!pane::stitchNext(log.position, capture).text.contains(u'\n'), "a repeated capture adds no line");
    }
}

} // namespace tw::fuzz
