#include "analysis/finding_text.h"

#include "base/format.h"
#include "base/language.h"
#include "base/literals.h"

#include <QRegularExpression>

namespace tw {

QString titleOf(const Finding& finding) { return finding.rule.wording(finding).title; }

QString evidenceOf(const Finding& finding) { return finding.rule.wording(finding).evidence; }

QString adviceOf(const Finding& finding) { return finding.rule.wording(finding).advice; }

QString headlineOf(const Finding& finding) {
    QStringList parts{titleOf(finding)};
    if (finding.cause.rank)
        parts += Tr::tr("rank %1").arg(*finding.cause.rank);
    if (finding.rule == Finding::Death && finding.cause.isEvaluating)
        parts += Tr::tr("during evaluation");
    if (finding.step)
        parts += Tr::tr("step %1").arg(formatCount(*finding.step));
    return parts.join(u" · "_s);
}

QString falloutOf(const Finding& finding) {
    const Cause& cause = finding.cause;
    static const QRegularExpression timeout(uR"(Timeout\(ms\)=(\d+))"_s);
    QStringList sentences;
    std::set<int> others;
    std::ranges::set_difference(cause.fallout, cause.ranks, std::inserter(others, others.end()));
    if (cause.ranks.size() > 1)
        sentences += Tr::tr("Ranks %1 reported the same.").arg(formatRanges(cause.ranks));
    if (!others.empty())
        sentences += Tr::tr("Other errors, from rank %1, are taken to be its fallout.").arg(formatRanges(others));
    const auto waited = timeout.match(cause.text);
    if (!waited.hasMatch())
        return sentences.join(u' ');
    sentences +=
        Tr::tr("The hang began %1 before this line.").arg(formatDuration(waited.captured(1).toDouble() / 1000));
    std::set<int> silent;
    for (int rank = 0; cause.ranks.size() > 1 && rank < *cause.ranks.rbegin() && silent.size() <= cause.ranks.size();
         ++rank) {
        if (!cause.ranks.contains(rank))
            silent.insert(rank);
    }
    if (!silent.empty() && silent.size() <= cause.ranks.size()) // Else the log has only some nodes.
        sentences += Tr::tr("Suspect rank %1, which did not report it.").arg(formatRanges(silent));
    return sentences.join(u' ');
}

} // namespace tw
