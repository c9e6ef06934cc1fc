#pragma once

#include "settings/preference_store.h"
#include "shell/selection.h"
#include "theme/banner.h"

namespace tw {

/// The window's latest message: the answer to a command, or a problem in the background.
class MessageBanner final : public Banner {
    Q_OBJECT
public:
    explicit MessageBanner(const Engine* engine);

    /// An empty sentence hides the banner.
    void showNote(const QString& sentence, Level level = Note);
    void showProblem(const Problem& problem);

signals:
    void problemShown(const QString& sentence);

protected:
    void retranslate() override;

private:
    std::optional<Problem> m_problem; ///< Kept to describe it again in another language.
};

/// Says which runs ended or stalled while the user was away, once all runs have been read.
class NewsBanner final : public Banner {
    Q_OBJECT
public:
    NewsBanner(QWidget* window, const Engine* engine, Selection* selection, PreferenceStore* preferences);

protected:
    void retranslate() override;
    /// Watches for the window coming to the front.
    bool eventFilter(QObject* window, QEvent* event) override;

private:
    void checkSoon();
    void showNews();
    /// Goes through the runs that are news, those in trouble first.
    void chooseNext(Selection* selection) const;

    const Engine* m_engine;
    PreferenceStore* m_preferences;
    qint64 m_sinceMs; ///< When the user last looked before the news.
    bool m_isDue = true;
    QTimer m_check;
};

} // namespace tw
