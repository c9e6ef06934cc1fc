#pragma once

#include "base/problem.h"

#include <QVariantMap>

#include <string_view>

// Python's pickles as inert data. A pickle is a program that names classes and calls them. Here a name stays a text and
// a call stays a list of arguments, so nothing is ever imported or run.
namespace tw {

/// The object at the root of a pickle.
struct PickledObject {
    QString className; ///< With its module: `a.b.Config`. Empty for a plain dict.
    QVariantMap fields;
};

constexpr int kMaxPickleDepth = 32;
/// Counts the values in the pickle, and again those in the result, where a shared value counts each time that it is
/// used. A text in the result counts once more for each 16 characters.
constexpr qint64 kMaxPickleValues = 200'000;

/// Reads protocol 2, which torch.save writes. An inner object becomes the map of its fields, and an enum its value. An
/// object that contains itself is null in the inner place. A Problem's path is left empty.
Result<PickledObject> parsePickle(std::string_view bytes);

} // namespace tw
