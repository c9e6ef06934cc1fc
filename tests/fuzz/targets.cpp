#include "fuzz/targets.h"

namespace tw::fuzz {

const QMap<QString, Target>& targets() {
    static const QMap<QString, Target> all{{"events", events},
                                           {"logs", logs},
                                           {"dicts", dicts},
                                           {"lines", lines},
                                           {"runs", runs},
                                           {"arguments", arguments},
                                           {"schedulers", schedulers},
                                           {"ssh", ssh},
                                           {"stacks", stacks},
                                           {"wandb", wandb},
                                           {"swanlab", swanlab},
                                           {"mlflow", mlflow},
                                           {"databases", databases},
                                           {"csv", csv},
                                           {"json-lines", jsonLines},
                                           {"printed", printedLines},
                                           {"panes", panes},
                                           {"media", media},
                                           {"pickles", pickles},
                                           {"argument-areas", argumentAreas}};
    return all;
}

void insist(bool isTrue, const char* promise) {
    if (!isTrue)
        qFatal("Broken: %s", promise);
}

} // namespace tw::fuzz
