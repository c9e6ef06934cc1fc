#include "formats/console/failures/last_words.h"

#include "base/printed_values.h"
#include "formats/console/line_marks.h"

#include <re2/re2.h>

namespace tw {
namespace {

/// A longer line is a list of settings or a sample of text.
constexpr size_t kLongestLastWords = 400;

constexpr auto kSucceeded =
    R"(\b(?:(?:pre-?)?training|fine-?tuning|train)(?: (?:process|loop|run|job|session|phase))?)"
    R"((?: is| has| was| has been)?(?: now| successfully)? (?:completed?|finished|done|ended|over)\b|)"
    R"(\b(?:finish(?:ed)?|done|completed?|end of)(?: with)?(?: the| all| model)? (?:(?:pre-?)?training|fine-?tuning))"
    R"((?:\W*$|[.!,:]| (?:in|after|at|for) )|)"
    R"(\btotal training time|\btraining (?:time|took):? \d+ ?(?:days?, \d+)?:\d\d:[\d.]+$|\b\d+ epochs completed in|)"
    R"((?:\bepoch \d+\W+)?\bearly[ -]stop(?:ping|ped)?(?: triggered| at | after | on |[.!]*$)|\bstopping[ _](?:training )?early|Signaling Trainer to stop|)"
    R"(\bsav(?:ed|ing) (?:the )?final (?:model|checkpoint|weights)|\bfinal (?:model|checkpoint) saved|)"
    R"(\*\*\* train metrics \*\*\*|训练已?(?:完成|结束|完毕)|)"
    R"(\bProcess \d+ exits successfully|\bworker group successfully finished|\bJob '\S+' succeeded)";
constexpr auto kLeft =
    R"(^wandb: (?:Run summary:|Find logs at|Synced \d|Waiting for W&B process to finish\W+success)|^Successfully completed\.$|)"
    R"(\bexit(?:ed)?(?: with)?[ _](?:code|status)\W{1,3}0\b|^State: COMPLETED|(?:^|[-:|\]] )(?:all )?(?:done|finished)[.!]*$|)"
    // Results and saves. They close a training only if the script has not printed them after earlier steps too.
    R"((?:^\W*|(?: -|\]:?|INFO:?) )(?:(?:final|best) (?:val|test|eval|acc|model|result|epoch|score|loss)|)"
    R"(test(?:ing)? (?:acc|result|metric|set|score)|total (?:time|runtime|elapsed)|model saved))";
constexpr auto kInterrupted =
    R"(^\^C|^Aborted[!.]$|^Terminated$|: line \d+: +\d+ Terminated  .*(?:train|torchrun|launch|deepspeed)|\b(?:Ctrl|Control)[-+ ]C (?:detected|pressed|received)|)"
    R"(\b(?:training|run) (?:was )?interrupted\b|\binterrupted by (?:the )?user|\bexiting from training early|)"
    R"(^wandb: Waiting for W&B process to finish\W+failed 255|训练被?(?:用户)?中断)";
constexpr auto kEndingRanks = R"(\] Killing subprocess \d|Sending process \d+ closing signal SIGTERM)";
constexpr auto kUploadFailed =
    R"(\b(?:failed to|could not|unable to|error(?: while| during| in)?) (?:push|upload)|\b(?:push|upload)(?:ing)?(?: to \S+)? failed)";

RE2 lastWordsPattern(const char* alternatives) { return {std::string("(?i)(") + alternatives + ')'}; }

} // namespace

LastWords lastWordsIn(std::string_view line) {
    static const RE2 succeeded = lastWordsPattern(kSucceeded);
    static const RE2 left = lastWordsPattern(kLeft);
    static const RE2 interrupted = lastWordsPattern(kInterrupted);
    static const RE2 uploadFailed = lastWordsPattern(kUploadFailed);
    static const RE2 endingRanks = lastWordsPattern(kEndingRanks);
    // What comes before the words shows that they are a condition, or speak of only a part of the training.
    static const RE2 limited(
        R"((?i)\b(?:when|until|after|before|once|if|not|will|to|tokenizer|warm-?up)\W+(?:the |be )?$|)"
        R"(\b(?:epoch|step|iter\w*|round|fold|client|task|episode)\W{0,3}\d+\W*(?:\d+\W*)?$)");
    static const RE2 digits(R"(\d+)");
    const std::string_view text = withoutBlanks(withoutLauncherLabel(line)).substr(0, kLongestLastWords + 1);
    for (const auto& [meaning, pattern] :
         {std::pair(LastWords::UploadFailed, &uploadFailed), std::pair(LastWords::Interrupted, &interrupted),
          std::pair(LastWords::Succeeded, &succeeded), std::pair(LastWords::Left, &left),
          std::pair(LastWords::EndingRanks, &endingRanks)}) {
        re2::StringPiece found;
        if ((text.size() > kLongestLastWords && meaning != LastWords::UploadFailed) ||
            !RE2::PartialMatch(text, *pattern, &found) ||
            RE2::PartialMatch(text.substr(0, size_t(found.data() - text.data())), limited))
            continue;
        LastWords words{meaning, std::string(found)};
        RE2::GlobalReplace(&words.phrase, digits, "");
        return words;
    }
    return {};
}

std::string patternOfLastWords() {
    std::string pattern = std::string("(?i:") + kSucceeded + '|' + kLeft + '|' + kInterrupted + '|' + kUploadFailed +
                          '|' + kEndingRanks + ')';
    RE2::GlobalReplace(&pattern, R"(([|:])\^)", R"(\1(?:^|[:)] ?))"); // The line may still have a launcher's label.
    return pattern;
}

} // namespace tw
