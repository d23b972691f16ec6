// Class resources and other resources, as each sheet stores them.

export const SPENT_RESOURCES_2014 = { class_resource: [1, 3], other_resource: [4, 20] };

/** Returns a Resource of the 2024 sheet with a maximum of 3. By default a long rest refills it. */
export const createResource = (name, value, fields = {}) => ({
  _enabled: true,
  type: "Resource",
  name,
  value,
  maxValueFormula: { flatValue: 3 },
  recoveryRate: { "Long Rest": { type: "Full" } },
  ...fields,
});
