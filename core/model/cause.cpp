#include "model/cause.h"

#include "base/json.h"
#include "base/literals.h"

namespace tw {

bool Cause::isOutrankedBy(const Signature& later) const {
    const bool namesTheWait =
        signature && later.tier == signature->tier && later.kind == "nccl_timeout"_L1 && signature->kind != later.kind;
    return !signature || namesTheWait ||
           (later.tier > signature->tier && (signature->tier != Signature::Outside || later.tier == Signature::Kernel));
}

const std::vector<Signature>& signatures() {
    static const std::vector<Signature> all = [] {
        const QStringList tiers =
            u"aftermath listed communication weak outside exception specific kernel"_s.split(u' ');
        std::vector<Signature> loaded;
        for (const auto& value : embeddedJson(u":/failures.json"_s).toList()) {
            const QVariantMap entry = value.toMap();
            const QVariant retryHelps = entry[u"retry_helps"_s];
            Signature& signature = loaded.emplace_back(
                Signature{.name = entry[u"name"_s].toString(),
                          .kind = entry[u"kind"_s].toString(),
                          .category = entry[u"category"_s].toString(),
                          .retryHelps = retryHelps.isNull() ? std::nullopt : std::optional(retryHelps.toBool()),
                          .tier = Signature::Tier(tiers.indexOf(entry[u"tier"_s].toString())),
                          .title = entry[u"title"_s].toString(),
                          .advice = entry[u"advice"_s].toString(),
                          .examples = entry[u"examples"_s].toStringList()});
            for (const auto& text : entry[u"texts"_s].toList()) {
                signature.texts.emplace_back();
                for (const QString& part : text.toStringList())
                    signature.texts.back().push_back(part.toStdString());
            }
        }
        return loaded;
    }();
    return all;
}

const Signature* signatureNamed(const QString& name) {
    const auto found = std::ranges::find(signatures(), name, &Signature::name);
    return found == signatures().end() ? nullptr : &*found;
}

} // namespace tw
