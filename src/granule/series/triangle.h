/* A window's readings as a triangular fuzzy set. */
#pragma once

#include "base/span.h"

typedef enum {
    GR_VERTEX_LOW,
    GR_VERTEX_MID,
    GR_VERTEX_HIGH,
    GR_N_VERTICES,
} GrVertex;

/* An array of these is also an array of three times as many doubles. */
typedef union {
    struct {
        double low, mid, high;
    };
    double vertices[GR_N_VERTICES];
} GrTriangle;

typedef enum {
    GR_RULE_FUZZY, /* the median, and each foot twice as far from it as its half's mean */
    GR_RULE_RANGE, /* minimum, mean and maximum */
} GrTriangleRule;

/* Of one or more readings. */
GrTriangle gr_triangle_of(GrReals sorted, GrTriangleRule rule);

/* Vertices that were forecast apart may cross: a foot on the wrong side moves to the middle. */
static inline GrTriangle gr_triangle_ordered(GrTriangle triangle)
{
    return (GrTriangle){
        {MIN(triangle.low, triangle.mid), triangle.mid, MAX(triangle.high, triangle.mid)}};
}

/* The membership of a value: 1 at the middle, and 0 from the feet outward. */
double gr_triangle_grade(GrTriangle triangle, double value);
