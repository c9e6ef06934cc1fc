#pragma once

#include "jobs/jobs_model.h"

namespace tw {

/// What the All jobs page says of all its jobs together, in the current language.
struct JobsHeadline {
    QString title;
    QString sentences;
};

[[nodiscard]] JobsHeadline headlineOfJobs(const JobsModel& jobs, const Engine& engine);

} // namespace tw
