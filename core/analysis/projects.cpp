#include "analysis/projects.h"

#include "base/paths.h"

#include <QRegularExpression>

namespace tw {
namespace {

bool isOutputsFolder(const QString& name) {
    static const QRegularExpression outputs(
        uR"(^(out|outputs?|output_dir|runs|logs?|saves|results|checkpoints|ckpts?|exps?|experiments|work_dirs|wandb|swanlog|mlruns|multirun|\w+_(logs|output))$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return outputs.match(name).hasMatch();
}

} // namespace

QString defaultProjectOf(const QString& workingFolder, const QString& runPath) {
    if (!baseName(workingFolder).isEmpty())
        return baseName(workingFolder);
    const QStringList names = runPath.split(u'/', Qt::SkipEmptyParts);
    qsizetype outputs = names.size() - 1;
    while (outputs > 0 && (!isOutputsFolder(names[outputs]) || isOutputsFolder(names[outputs - 1])))
        --outputs;
    return names.value(outputs > 0 ? outputs - 1 : names.size() - 2);
}

QString sweepKeyOf(const QString& runPath) {
    constexpr qsizetype kVaryingFolders = 2;
    static const QRegularExpression sweepWord(uR"((^|[^a-z])(sweeps?|grid|hpo|hparams?)([^a-z]|$))"_s,
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression number(uR"(\d+(\.\d+)?(e-?\d+)?)"_s);
    QStringList names = runPath.split(u'/');
    for (qsizetype index = names.size() - 2; index > 0 && index >= names.size() - 1 - kVaryingFolders; --index) {
        if (names[index].contains(sweepWord) && names[index] != "sweeps"_L1)
            return names.first(index + 1).join(u'/');
    }
    for (qsizetype index = qMax<qsizetype>(0, names.size() - kVaryingFolders); index < names.size(); ++index)
        names[index].replace(number, u"*"_s);
    const QString key = names.join(u'/');
    return key == runPath ? QString() : key;
}

QString sweepNameOf(const QList<SummaryPtr>& runs) {
    QString common = runs.isEmpty() ? QString() : runs.first()->runDir;
    for (const SummaryPtr& run : runs)
        common.truncate(std::ranges::mismatch(std::as_const(common), run->runDir).in1 - common.cbegin());
    static const QRegularExpression unfinishedNumber(uR"(([\d.]+e)?[-_=.\d]*$)"_s);
    const QString stem = common.section(u'/', -1).remove(unfinishedNumber);
    QString folder = common.section(u'/', -2, -2);
    return (isOutputsFolder(folder) || folder.isEmpty()) && stem.size() > 1 ? QString(stem + u'…') : folder;
}

} // namespace tw
