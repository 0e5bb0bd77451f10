/* The first two principal components, to draw rows of many dimensions on a plane. */
#pragma once

#include "base/job.h"
#include "numeric/points.h"

/* Two directions of length 1, one after the other, for rows whose mean is about 0. `shares`
 * receives the part of the variance along each. By power iteration, so a wide table costs no more
 * than a long one. */
double *gr_principal_components(GrPoints rows, double shares[2], const GrJob *job, GError **error);

/* A point's coordinate along a direction. */
double gr_project(const double *point, const double *direction, guint dimensions);
