#include "analysis/plots/tag_meaning.h"

#include "base/json.h"
#include "base/literals.h"

#include <QHash>

namespace tw {
namespace {

/// In lower case. A word ends at anything but a letter or digit, and before a capital that follows a small letter.
QStringList wordsOfTag(const QString& tag) {
    QStringList words;
    for (qsizetype start = 0, end = 0; end <= tag.size(); ++end) {
        const bool isSeparator = end == tag.size() || !tag[end].isLetterOrNumber();
        if (!isSeparator && !(end > start && tag[end].isUpper() && tag[end - 1].isLower()))
            continue;
        if (end > start)
            words += tag.mid(start, end - start).toLower();
        start = isSeparator ? end + 1 : end;
    }
    return words;
}

/// The words that are no part of a quantity. Fillers name no split.
const QHash<QString, TagMeaning::Split>& qualifyingWords() {
    static const auto known = [] {
        const QVariantMap lists = embeddedJson(u":/layouts.json"_s).toMap()[u"words"_s].toMap();
        QHash<QString, TagMeaning::Split> words;
        for (const auto& [list, split] :
             {std::pair(u"filler"_s, TagMeaning::Unnamed), std::pair(u"training"_s, TagMeaning::Training),
              std::pair(u"validation"_s, TagMeaning::Validation), std::pair(u"test"_s, TagMeaning::Test)}) {
            for (const QString& word : lists[list].toStringList())
                words.insert(word, split);
        }
        return words;
    }();
    return known;
}

} // namespace

TagMeaning meaningOfTag(const QString& tag) {
    TagMeaning meaning;
    for (const QString& word : wordsOfTag(tag)) {
        const auto split = qualifyingWords().constFind(word);
        if (split == qualifyingWords().cend()) {
            meaning.quantity += meaning.quantity.isEmpty() ? word : QString(u' ' + word);
        } else if (*split == TagMeaning::Unnamed) {
            meaning.isByEpoch = meaning.isByEpoch || word == "epoch"_L1;
            ++meaning.fillerCount;
        } else {
            // Some writers put `train/` before every key, so a later word corrects that one: `train/val_loss`.
            const bool isReplaced = meaning.split <= TagMeaning::Training || meaning.split == *split;
            meaning.split = isReplaced ? *split : TagMeaning::Unclear;
        }
    }
    return meaning;
}

} // namespace tw
