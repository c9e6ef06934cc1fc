#include "base/json_writer.h"
#include "formats/pickle/torch_archive.h"
#include "fuzz/targets.h"

namespace tw::fuzz {

void pickles(std::string_view input) {
    for (const Result<PickledObject>& object : {parsePickle(input), parseTorchArchive(input)}) {
        if (object)
            insist(jsonText(object->fields).startsWith('{'), "the fields of an object can be exported");
        else
            insist(object.problem().kind == Problem::TooLarge || !object.problem().detail.isEmpty(),
                   "a refusal has a cause");
    }
}

} // namespace tw::fuzz
