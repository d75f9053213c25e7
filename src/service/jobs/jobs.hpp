// The descriptor of each job, and the library requests that the command's prompts start from.
#pragma once

#include "service/job_descriptor.hpp"
#include "tactus/check.hpp"
#include "tactus/monitor.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::service {

JobDescriptor describeSatJob();
JobDescriptor describeSynthJob();
JobDescriptor describeCheckJob();
JobDescriptor describeEnglishJob();
JobDescriptor describeExplainJob();
JobDescriptor describeAutomatonJob();
JobDescriptor describeMonitorJob();
JobDescriptor describeHyperJob();
JobDescriptor describeTrafficJob();
JobDescriptor describeRecordingJob();

// All throw `InputError`.
SatRequest makeSatRequest(JobContext& context);
ModelOptions makeModelOptions(const JobContext& context);
CheckRequest makeCheckRequest(JobContext& context);
MonitorRequest makeMonitorRequest(JobContext& context);

}  // namespace tactus::detail::service
