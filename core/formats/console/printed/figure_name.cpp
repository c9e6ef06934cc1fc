#include "formats/console/printed/figure_name.h"

#include "base/literals.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <vector>

namespace tw::printed {
namespace {

using Words = std::vector<std::string>;

bool isCapital(char c) { return c >= 'A' && c <= 'Z'; }
bool isSmallLetter(char c) { return c >= 'a' && c <= 'z'; }
char inLowerCase(char c) { return isCapital(c) ? char(c - 'A' + 'a') : c; }

/// `list` has a blank before and after each word.
bool isListed(std::string_view word, std::string_view list) { return contains(list, ' ' + std::string(word) + ' '); }

bool isAnyListed(const Words& words, std::string_view list) {
    return std::ranges::any_of(words, [&](const std::string& word) { return isListed(word, list); });
}

/// In lower case. Both `trainLoss` and `Train/loss` give `train` and `loss`.
Words wordsOfName(std::string_view text) {
    Words words(1);
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const bool isInWord = isCapital(c) || isSmallLetter(c) || (c >= '0' && c <= '9') || quint8(c) >= 0x80;
        const bool beginsWord = isCapital(c) && words.back().size() > 2 && isSmallLetter(text[at - 1]);
        if ((!isInWord || beginsWord) && !words.back().empty())
            words.emplace_back();
        if (isInWord)
            words.back() += inLowerCase(c);
    }
    if (words.back().empty())
        words.pop_back();
    return words;
}

FigureName::Kind kindOfName(const Words& words, std::string_view text) {
    const std::string& last = words.back();
    const std::string before = words.size() > 1 ? words[words.size() - 2] : "-";
    if (isListed(last, " rank gpu worker process proc device cuda node "))
        return FigureName::Rank;
    if (isListed(last, " py pid line eta remaining fold seed port ") || text.ends_with("v_num"))
        return FigureName::Ignored;
    if (isListed(before, " per ms s sec secs seconds time max min warmup micro skipped accum accumulation log logging "
                         "save start best nan tokens samples every decay "))
        return FigureName::Figure;
    if (isListed(last, " epoch epochs ep epo 轮 轮次 "))
        return FigureName::Epoch;
    if (isListed(last, " batch batches minibatch ") || (before == "batch" && isListed(last, " idx id index ")))
        return FigureName::Batch;
    if (!isListed(last, " step steps iter iters iteration iterations it itr update updates episode timesteps "
                        "globalstep gstep 步 步数 迭代 "))
        return FigureName::Figure;
    const bool isGlobal = isListed(before, " global num optimizer opt ") || last.starts_with('g') ||
                          last == "episode" || last == "timesteps";
    return isGlobal ? FigureName::GlobalStep : FigureName::Step;
}

FigureName::Loss lossOfName(const Words& words) {
    const auto isLoss = [](const std::string& word) {
        return word.ends_with("loss") || word == "losses" || word.ends_with("损失");
    };
    if (std::ranges::none_of(words, isLoss) ||
        isAnyListed(words, " scale scaler weight coef coeff lambda alpha factor type best min max lowest threshold "
                           "time ppl packet ratio std window "))
        return FigureName::NoLoss;
    if (isAnyListed(words, " policy pg actor critic vf kl surrogate ppo ") ||
        (isAnyListed(words, " entropy ") && !isAnyListed(words, " cross ")) ||
        (words.front() == "value" && words.size() == 2))
        return FigureName::RlLoss;
    const bool isPlain = std::ranges::all_of(words, [](const std::string& word) {
        return isListed(word, " loss losses avg average averaged mean total running current cur batch step iter "
                              "epoch value lm global smoothed reduced all set 损失 平均损失 训练损失 验证损失 ");
    });
    return isPlain ? FigureName::PlainLoss : FigureName::NamedLoss;
}

} // namespace

WordKind kindOfWord(std::string_view word) {
    static const auto kinds = [] {
        const std::initializer_list<std::pair<WordKind, std::string_view>> lists{
            {WordKind::Training, "train training trn tr 训练"},
            {WordKind::Validation, "val valid validation validate validating vali eval evaluation evaluate "
                                   "evaluating dev 验证 验证集"},
            {WordKind::Test, "test testing 测试 测试集"},
            {WordKind::LogLevel, "info debug warning"},
            {WordKind::Unit, "s ms us sec secs seconds min mins mb gb mib gib kb n/a it/s s/it"},
            {WordKind::Link, "is was"},
            {WordKind::Preposition, "at on for with from to after in of and by over"},
            {WordKind::Prose, "the we you so that this are then if will has have be let find"},
            {WordKind::Notice, "saving saved save loading loaded restored restoring best improved stopping namespace"},
            {WordKind::Resume, "resume resumed resuming starting continuing"},
            {WordKind::Literal, "true false none null"},
            {WordKind::Wrapper, "tensor array np.float64 np.float32 np.float16 np.int64 tf.tensor"},
            {WordKind::NotFinite, "nan inf"}};
        std::unordered_map<std::string_view, WordKind> all;
        for (const auto& [kind, list] : lists) {
            for (size_t at = 0; at < list.size();) {
                const size_t end = std::min(list.find(' ', at), list.size());
                all[list.substr(at, end - at)] = kind;
                at = end + 1;
            }
        }
        return all;
    }();
    std::array<char, 12> lower{};
    if (word.size() > lower.size())
        return WordKind::Plain;
    std::ranges::transform(word, lower.begin(), inLowerCase);
    const auto found = kinds.find({lower.data(), word.size()});
    return found == kinds.end() ? WordKind::Plain : found->second;
}

Split splitOf(WordKind kind) {
    return kind == WordKind::Training     ? Split::Training
           : kind == WordKind::Validation ? Split::Validation
           : kind == WordKind::Test       ? Split::Test
                                          : Split::Unstated;
}

FigureName readFigureName(std::string_view text) {
    FigureName name;
    Words words;
    for (std::string& word : wordsOfName(text)) {
        if (const Split split = splitOf(kindOfWord(word)); split != Split::Unstated)
            name.split = std::max(name.split, split);
        else
            words.push_back(std::move(word));
    }
    if (text.starts_with("验证"))
        name.split = Split::Validation;
    if (words.empty())
        return name;
    name.kind = kindOfName(words, text);
    name.loss = lossOfName(words);
    name.isScore = isAnyListed(words, " acc acc1 acc5 accuracy top1 top5 ppl perplexity bleu wer cer f1 auc auroc map "
                                      "miou iou dice psnr ssim mse mae rmse bpb bpc nll precision recall reward "
                                      "rewards return score 准确率 ") &&
                   !isAnyListed(words, " best weight coef ");
    name.isPath = contains(text, "/") && !contains(text, " ");
    for (const std::string& word : words)
        name.key += (name.key.empty() ? "" : "_") + word;
    name.isSchedule = words.back() == "lr" || name.key.ends_with("learning_rate") || name.key == "学习率";
    if (name.isPath)
        name.key = text;
    else if (isListed(name.key, " gnorm norm gradnorm gradient_norm "))
        name.key = "grad_norm";
    else if (name.isSchedule && isListed(words.front(), " cur current base 学习率 "))
        name.key = "lr";
    return name;
}

} // namespace tw::printed
