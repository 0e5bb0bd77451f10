/* The check that any figure is fit to print. List figure/labels.c among a test's helpers. */
#pragma once

#include "figure/figure.h"

/* Fails the test, naming the labels, if at 89 or 183 mm or in a narrow or wide window a label
 * overlaps another, lies on a panel's data or leaves the page. With $GRANARY_TEST_FIGURES naming a
 * folder, it also leaves each size there as a PDF to look at. */
void test_assert_legible(const GrFigure *figure);
