#pragma once

#include "engine/engine.h"
#include "theme/banner.h"

namespace tw {

/// The window's latest message: the answer to a command, or a problem in the background.
class MessageBanner final : public Banner {
    Q_OBJECT
public:
    explicit MessageBanner(const Engine* engine);

    /// An empty sentence hides the banner.
    void showNote(const QString& sentence, Level level = Note);
    /// A warning stays.
    void hidePlainNote();
    void showProblem(const Problem& problem);

signals:
    void problemShown(const QString& sentence);

protected:
    void retranslate() override;

private:
    std::optional<Problem> m_problem; ///< Kept to describe it again in another language.
    bool m_isPlainNote = false;
};

} // namespace tw
