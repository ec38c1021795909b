/* Python objects as the library's types, and the library's failures as exceptions. */
#ifndef PYTHON_CONVERT_H
#define PYTHON_CONVERT_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <asccpu/distance.h>

/* True for ASC_OK. Otherwise it sets an exception with the library's message. */
bool succeeded(asc_status status);

/* For PyArg_ParseTuple's "O&": each returns 0 with an exception set, or 1. _native.pyi has the
 * types that they take. A tensor borrows memory, which the Python caller keeps alive. */
int to_tensor(PyObject *layout, asc_tensor *tensor);
int to_options(PyObject *fields, asc_launch_options *options);
int to_form(PyObject *name, asc_form *form);
int to_distance(PyObject *fields, asc_distance *distance);
int to_precision(PyObject *name, asc_precision *precision);
int to_clamped_integer(PyObject *index, int64_t *value);

/* The caller frees `params->indices` with PyMem_Free, even on failure. */
int to_cuts(PyObject *indices_or_sections, asc_split_params *params);

PyObject *shape_of(const asc_tensor *tensor);

#endif
