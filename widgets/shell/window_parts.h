#pragma once

#include "jobs/run_list.h"
#include "run/run_page.h"
#include "settings/preference_store.h"
#include "shell/actions.h"
#include "shell/message_banner.h"
#include "shell/selection.h"
#include "shell/tensorboard_bar.h"

namespace tw {

/// What the window's controllers work with. The window owns all but the engine.
struct WindowParts {
    QWidget* window = nullptr;
    Engine* engine = nullptr;
    PreferenceStore* preferences = nullptr;
    Actions* actions = nullptr;
    RunList* runList = nullptr;
    Selection* selection = nullptr;
    RunPage* page = nullptr;
    MessageBanner* messages = nullptr;
    TensorBoardBar* tensorBoard = nullptr;
    Banner* pendingStop = nullptr; ///< Shown while the task waits for a checkpoint to be stopped at.
};

} // namespace tw
