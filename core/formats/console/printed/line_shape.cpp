#include "formats/console/printed/line_shape.h"

#include "base/literals.h"

#include <algorithm>
#include <bit>

namespace tw::printed {
namespace {

constexpr int kChangesOfProse = 5;

bool isSameValue(double one, double other) { return std::bit_cast<quint64>(one) == std::bit_cast<quint64>(other); }

/// Training and unstated count as one.
Split evaluatedSplit(const Figure& figure) { return isEvaluation(figure.split) ? figure.split : Split::Unstated; }

} // namespace

const Figure* leadingFigure(const Line& line) {
    const auto best = std::ranges::max_element(line.figures, {}, [](const Figure& figure) {
        const bool isLoss = figure.name->loss != FigureName::NoLoss;
        return std::tuple(isLoss, isLoss && !isEvaluation(figure.split), figure.name->loss, figure.name->isScore);
    });
    return best == line.figures.end() ? nullptr : &*best;
}

LineShape::Signature::Signature(const Line& line)
    : hasEpoch(line.epoch.has_value()), isBar(line.isBar), proseHash(line.isProse ? line.wordsHash | 1 : 0) {
    if (line.step)
        counter = line.stepKind;
    if (const Figure* leading = leadingFigure(line)) {
        leadingKey = leading->name->key;
        split = leading->split;
        hasLoss = leading->name->loss != FigureName::NoLoss;
    }
}

bool LineShape::isConfirmed() const {
    if (m_signature.proseHash != 0)
        return m_now.changes >= kChangesOfProse;
    if (m_signature.counter || m_signature.hasEpoch || m_signature.isBar)
        return m_now.isPlainReport || (m_now.lineCount >= 3 && (m_signature.hasLoss || m_now.changes >= 2));
    return m_now.changes >= (m_now.isPlainReport && m_now.tracks.size() > 1 ? 2 : 3);
}

size_t LineShape::indexOf(const Figure& figure, size_t expected) const {
    const auto isItsTrack = [&](const Track& track) {
        return evaluatedSplit(track.latest) == evaluatedSplit(figure) &&
               (track.latest.name == figure.name || track.latest.name->key == figure.name->key);
    };
    if (expected < m_now.tracks.size() && isItsTrack(m_now.tracks[expected]))
        return expected;
    return size_t(std::ranges::find_if(m_now.tracks, isItsTrack) - m_now.tracks.begin());
}

bool LineShape::repeatsValues(const Line& line) const {
    size_t index = 0;
    return std::ranges::all_of(line.figures, [&](const Figure& figure) {
        index = indexOf(figure, index) + 1;
        return index <= m_now.tracks.size() && isSameValue(m_now.tracks[index - 1].latest.value, figure.value);
    });
}

void LineShape::add(const Line& line, qint64 step) {
    const Figure* leading = leadingFigure(line);
    bool isNew = false;
    size_t next = 0;
    for (const Figure& figure : line.figures) {
        const size_t index = indexOf(figure, next);
        const bool isNamedTwice = index < next && index < m_now.tracks.size() && m_now.tracks[index].step >= step;
        if (index == kMostFigures || isNamedTwice)
            continue;
        next = index + 1;
        m_now.suggestsTraining = m_now.suggestsTraining || figure.name->isResult() || figure.name->isSchedule ||
                                 figure.split == Split::Training || (line.step && line.epoch);
        if (index == m_now.tracks.size()) {
            m_now.tracks.push_back({figure, step, line.seconds});
            m_now.changes += &figure == leading && m_now.changes == 0 ? 1 : 0;
            isNew = isNew || m_now.lineCount == 0;
            continue;
        }
        Track& track = m_now.tracks[index];
        const bool hasChanged = !isSameValue(track.latest.value, figure.value);
        const bool isEvaluated = isEvaluation(figure.split);
        // A bar goes on showing the last evaluation.
        const bool isPoint =
            step > track.step ? hasChanged || !line.isBar || !isEvaluated : hasChanged && line.isBar && !isEvaluated;
        if (isPoint)
            m_now.points.own().track(std::to_string(index)).add(track.step, track.latest.value, track.seconds);
        if (isPoint || (isEvaluated && hasChanged)) {
            track = {figure, qMax(step, track.step), line.seconds};
            m_now.changes += hasChanged && &figure == leading && m_now.changes < kChangesOfProse ? 1 : 0;
        }
        isNew = isNew || isPoint;
    }
    m_now.lineCount += isNew ? 1 : 0;
    m_now.rank = isNew ? line.rank : m_now.rank;
    m_now.isPlainReport = m_now.isPlainReport || (m_signature.hasLoss && leading && !leading->isWhole &&
                                                  line.wordCount <= 4 * std::ssize(line.figures) + 10);
}

void LineShape::beginLaunch() {
    m_now = {};
    counter.beginLaunch();
    statedStep.reset();
    risingLabels.clear();
}

std::string LineShape::tagOf(size_t index) const {
    const Figure& figure = m_now.tracks[index].latest;
    const FigureName& name = *figure.name;
    // Of several losses, the plainest is the whole. Of equally plain ones, the first counts.
    const auto rivalsIt = [&](const Track& other) {
        const FigureName::Loss loss = other.latest.name->loss;
        if (&other.latest == &figure || evaluatedSplit(other.latest) != evaluatedSplit(figure) || loss < name.loss)
            return false;
        return loss > name.loss || loss == FigureName::NamedLoss || other.latest.name->key == "loss" ||
               (name.key != "loss" && &other < &m_now.tracks[index]);
    };
    const bool isTheLoss = name.loss >= FigureName::NamedLoss && std::ranges::none_of(m_now.tracks, rivalsIt);
    if (name.isPath && (name.split == figure.split || !isEvaluation(figure.split)))
        return name.key;
    // The name of `train: 0.5` or `val: 0.6` is only its split.
    const std::string key = isTheLoss ? "loss" : name.key;
    const std::string split = figure.split == Split::Test ? "test" : isEvaluation(figure.split) ? "val" : "train";
    return key.empty() ? split : isEvaluation(figure.split) ? split + '_' + key : key;
}

void LineShape::addCurvesTo(Curves& curves) const {
    const std::vector<Section> sections = m_now.points.sections();
    for (size_t index = 0; index < m_now.tracks.size(); ++index) {
        const Track& track = m_now.tracks[index];
        QString tag = fromUtf8(tagOf(index));
        if (curves.contains(tag) && isTraining() && !isEvaluation(track.latest.split)) {
            if (m_signature.hasEpoch && !m_signature.counter)
                tag.prepend("epoch_"_L1);
            else if (track.latest.split == Split::Training)
                tag.prepend("train_"_L1);
        }
        if (curves.contains(tag))
            continue;
        SeriesWriter latest;
        latest.append(track.step, track.latest.value, TagPoints::toMilliseconds(track.seconds));
        Series& line = curves[tag].line = sections.front().curves.value(QString::number(index)).line;
        line.append(latest.series());
    }
}

} // namespace tw::printed
