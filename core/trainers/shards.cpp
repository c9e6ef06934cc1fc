#include "trainers/checkpoint_files.h"

#include "base/literals.h"

#include <QRegularExpression>

#include <map>
#include <set>

namespace tw {
namespace {

struct ShardKind {
    enum Numbering : quint8 {
        OneARank, ///< Every rank writes one, and all combinations of the numbers occur.
        Grid,     ///< All combinations of the numbers occur.
        Sparse,   ///< Each number counts up from 0, but only some combinations occur.
    };

    QRegularExpression name; ///< Captures the numbers.
    Numbering numbering = Grid;
};

constexpr size_t kRandomState = 0;
constexpr size_t kInternLmModel = 1;
constexpr size_t kInternLmOptimizer = 2;

const std::vector<ShardKind>& shardKinds() {
    const auto kind = [](const QString& pattern, ShardKind::Numbering numbering) {
        return ShardKind{QRegularExpression(u'^' + QString(pattern).replace(u'#', R"((\d{1,6}))"_L1) + u'$'),
                         numbering};
    };
    static const std::vector<ShardKind> kinds{
        kind(uR"(rng_state_#\.pth)"_s, ShardKind::OneARank),
        // InternLM
        kind(uR"(model_tp#_pp#\.pt)"_s, ShardKind::Grid),
        kind(uR"(optimizer_tp#_pp#_zo#\.pt)"_s, ShardKind::Grid),
        kind(uR"(model_tp#_(?:wp#_pp#|pp#_dp#)\.pt)"_s, ShardKind::Sparse),
        kind(uR"(optimizer_tp#_wp#_pp#_dp#\.pt)"_s, ShardKind::Sparse),
        // DeepSpeed
        kind(uR"((?:bf16_)?zero_pp_rank_#_mp_rank_#_?optim_states\.pt)"_s, ShardKind::OneARank),
        kind(uR"(zero_pp_rank_#_mp_rank_#_model_states\.pt)"_s, ShardKind::OneARank),
        kind(uR"(mp_rank_#_model_states\.pt)"_s, ShardKind::Grid),
        kind(uR"(expp_rank_#_mp_rank_#_optim_states\.pt)"_s, ShardKind::Sparse),
        // FSDP under accelerate and under XLA
        kind(uR"(pytorch_model_fsdp(?:_0)?_rank#\.bin)"_s, ShardKind::OneARank),
        kind(uR"(optimizer(?:_0)?_rank#\.bin)"_s, ShardKind::OneARank),
        kind(uR"(rank#-of-\d+-optimizer\.pt)"_s, ShardKind::OneARank),
        // FSDP under verl
        kind(uR"((?:actor/)?model_world_size_\d+_rank_#\.pt)"_s, ShardKind::OneARank),
        kind(uR"((?:actor/)?optim_world_size_\d+_rank_#\.pt)"_s, ShardKind::OneARank),
        kind(uR"(critic/model_world_size_\d+_rank_#\.pt)"_s, ShardKind::Grid),
        kind(uR"(critic/optim_world_size_\d+_rank_#\.pt)"_s, ShardKind::Grid),
        // Megatron's older format, by tensor, pipeline and expert rank
        kind(uR"(mp_rank_#(?:_#)?(?:_#)?/model_optim_rng\.pt)"_s, ShardKind::Grid),
        kind(uR"(mp_rank_#(?:_#)?(?:_#)?/distrib_optim\.pt)"_s, ShardKind::Grid),
    };
    return kinds;
}

/// The files of one kind.
struct ShardFamily {
    ShardSizes sizes;
    std::map<int, std::set<int>> numbers; ///< Those that occur, by their place in the name.
};

std::map<size_t, ShardFamily> familiesOf(const ShardSizes& shards) {
    std::map<size_t, ShardFamily> families;
    for (auto shard = shards.begin(); shard != shards.end(); ++shard) {
        for (size_t kind = 0; kind < shardKinds().size(); ++kind) {
            const auto match = shardKinds()[kind].name.match(shard.key());
            if (!match.hasMatch())
                continue;
            families[kind].sizes.insert(shard.key(), *shard);
            for (int place = 1; place <= match.lastCapturedIndex(); ++place) {
                if (match.hasCaptured(place))
                    families[kind].numbers[place].insert(match.captured(place).toInt());
            }
        }
    }
    return families;
}

bool familyHasGap(const ShardFamily& family, ShardKind::Numbering numbering, bool holdsOneNode) {
    double combinations = 1;
    for (const auto& [place, numbers] : family.numbers) {
        if (*numbers.rbegin() - (holdsOneNode ? *numbers.begin() : 0) + 1 != std::ssize(numbers))
            return true;
        combinations *= double(numbers.size());
    }
    return numbering != ShardKind::Sparse && combinations != double(family.sizes.size());
}

/// Sharing a model out among fewer ranks makes each shard larger, by far more than this.
bool isSameShardSize(qint64 size, qint64 earlier) { return qAbs(size - earlier) <= earlier / 500; }

} // namespace

QString shardName(const QString& path) {
    static const QRegularExpression stepFolder(uR"(^(global_step|iter_)\d+/)"_s);
    const QString name = QString(path).remove(stepFolder);
    const bool isShard =
        std::ranges::any_of(shardKinds(), [&](const ShardKind& kind) { return kind.name.match(name).hasMatch(); });
    return isShard ? name : QString();
}

qint64 rankCountOf(const ShardSizes& shards) {
    qint64 ranks = 1;
    for (const auto& [kind, family] : familiesOf(shards))
        ranks = qMax<qint64>(ranks, family.sizes.size());
    return ranks;
}

bool hasShardGap(const ShardSizes& shards, bool holdsOneNode) {
    std::map<size_t, ShardFamily> families = familiesOf(shards);
    std::set<qsizetype> rankCounts;
    for (const auto& [kind, family] : families) {
        if (familyHasGap(family, shardKinds()[kind].numbering, holdsOneNode))
            return true;
        if (shardKinds()[kind].numbering == ShardKind::OneARank)
            rankCounts.insert(family.sizes.size());
    }
    // A lone process calls its file rng_state.pth.
    if (families.contains(kRandomState) && families[kRandomState].sizes.size() == 1 && !holdsOneNode)
        return true;
    for (const int place : {1, 2}) { // InternLM has a model and an optimizer for each tensor and pipeline rank.
        if (families.contains(kInternLmModel) && families.contains(kInternLmOptimizer) &&
            families[kInternLmModel].numbers[place] != families[kInternLmOptimizer].numbers[place])
            return true;
    }
    return rankCounts.size() > 1 || std::ranges::count(shards, 0) > 0;
}

bool hasFewerShards(const ShardSizes& shards, const ShardSizes& earlier) {
    std::map<size_t, ShardFamily> before = familiesOf(earlier);
    const std::map<size_t, ShardFamily> families = familiesOf(shards);
    for (const auto& [kind, family] : families) {
        const ShardSizes& own = family.sizes;
        const ShardSizes& old = before[kind].sizes;
        if (own.size() >= old.size())
            continue;
        // Random states have one size however many ranks there are. A job that goes on with fewer ranks usually has a
        // half or a quarter, and other shards, where there are any, tell for certain.
        const bool isMissing = kind == kRandomState
                                   ? families.size() == 1 && old.size() % own.size() != 0
                                   : std::ranges::all_of(own.keys(), [&](const QString& name) {
                                         return old.contains(name) && isSameShardSize(own[name], old[name]);
                                     });
        if (isMissing)
            return true;
    }
    return false;
}

bool hasDistributedGap(const QStringList& names) {
    std::set<int> ranks;
    for (const QString& name : names)
        ranks.insert(name.section(u'_', -2, -2).toInt());
    return ranks.empty() || *ranks.rbegin() >= std::ssize(ranks);
}

} // namespace tw
