#include "model/cause.h"

#include "base/embedded.h"
#include "base/literals.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace tw {

bool Cause::yieldsTo(const Signature& later) const {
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
        for (const auto& value : QJsonDocument::fromJson(embeddedFile(u":/failures.json"_s)).array()) {
            const QJsonObject entry = value.toObject();
            Signature& signature =
                loaded.emplace_back(Signature{entry["name"_L1].toString(),
                                              entry["kind"_L1].toString(),
                                              Signature::Tier(tiers.indexOf(entry["tier"_L1].toString())),
                                              entry["title"_L1].toString(),
                                              entry["advice"_L1].toString(),
                                              {},
                                              entry["examples"_L1].toVariant().toStringList()});
            for (const auto& text : entry["texts"_L1].toArray()) {
                signature.texts.emplace_back();
                for (const QString& part : text.toVariant().toStringList())
                    signature.texts.back().push_back(part.toStdString());
            }
        }
        return loaded;
    }();
    return all;
}

} // namespace tw
